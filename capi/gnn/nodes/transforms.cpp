// The nodes that transform each pattern: gnn_prototype_*, gnn_gaussian_*, gnn_affine_* and gnn_quadric_new.
#include "lib/net/transforms.h"
#include "capi/gnn/nodes/leaf.h"

#include <libgnn/gnn_quadric.h>

#include <algorithm>

namespace nodal::gnn {
namespace {

static_assert(gaussian_variance_floor == GNN_TINY);

// The public structs hold each view twice: by value, and as a pointer to that.
gsl_vector *hold(gsl_vector_view &place, const gsl_vector &view) { return &(place.vector = view); }
gsl_vector_int *hold(gsl_vector_int_view &place, const gsl_vector_int &view) { return &(place.vector = view); }

class Prototype final : public Leaf {
public:
  explicit Prototype(Builtin &self)
      : Leaf(self, &prototype_kernel()), row_(new_vector(self.node.n)), col_(new_vector(self.node.m)) {}

  void bind_views() override {
    gnn_prototype &face = self_.prototype;
    MatrixViews views = matrix_views(*face.node.ph, face.node.m, face.node.n);
    face.y = y_.get(), face.row = row_.get(), face.col = col_.get();
    face.D = &(face.D_view.matrix = views.w);
    face.dD = &(face.dD_view.matrix = views.dw);
    face.Df = &(face.Df_view.matrix = views.f);
  }

private:
  OwnedVector row_, col_;
};

// Gaussian and affine nodes both begin their parameters with `a`. Returns the views of the other half.
template <class Face> VectorViews bind_first_half(Face &face) {
  VectorViews a = vector_views(*face.node.ph, 0, face.node.n);
  face.a = hold(face.a_view, a.w), face.da = hold(face.da_view, a.dw), face.af = hold(face.af_view, a.f);
  return vector_views(*face.node.ph, face.node.n, face.node.n);
}

struct Gaussian final : Leaf {
  explicit Gaussian(Builtin &self) : Leaf(self, &gaussian_kernel()) {}

  void bind_views() override {
    gnn_gaussian &face = self_.gaussian;
    VectorViews v = bind_first_half(face);
    face.v = hold(face.v_view, v.w), face.dv = hold(face.dv_view, v.dw), face.vf = hold(face.vf_view, v.f);
    face.y = y_.get();
  }
};

class Affine final : public Leaf {
public:
  explicit Affine(Builtin &self) : Leaf(self, &affine_kernel()), buffer_(new_vector(self.node.n)) {}

  void bind_views() override {
    gnn_affine &face = self_.affine;
    VectorViews b = bind_first_half(face);
    face.b = hold(face.b_view, b.w), face.db = hold(face.db_view, b.dw), face.bf = hold(face.bf_view, b.f);
    face.buf = buffer_.get();
  }

private:
  OwnedVector buffer_;
};

template <class Type> gnn_node *new_halves(Kind kind, size_t size, double first, double second) {
  NewNode node(kind, size, size, 2 * size);
  double *values = weights(*node.behave<Type>()->node.ph).data();
  std::fill_n(std::fill_n(values, size, first), size, second);
  return node.release();
}

gnn_node *new_gaussian(const char *function, int size, double a, double sigma) {
  return guarded(function, nullptr, [&] {
    require(finite_arg("sigma", sigma) > 0, "sigma must be positive");
    return new_halves<Gaussian>(Kind::gaussian, size, finite_arg("a", a), sigma);
  });
}

gnn_node *new_affine(const char *function, int size, double a, double b) {
  return guarded(function, nullptr,
                 [&] { return new_halves<Affine>(Kind::affine, size, finite_arg("a", a), finite_arg("b", b)); });
}

gnn_node *new_prototype(const char *function, size_t inputs, size_t outputs, double min, double max) {
  return guarded(function, nullptr, [&] {
    require(finite_arg("min", min) <= finite_arg("max", max), "min is above max");
    NewNode node(Kind::prototype, inputs, outputs, inputs * outputs);
    randomise(*node.behave<Prototype>()->node.ph, min, max);
    return node.release();
  });
}

// Where prototype j begins among the parameters.
size_t prototype_arg(const gnn_node *node, size_t j) {
  const gnn_node &prototypes = builtin_arg(node, Kind::prototype).node;
  return index_arg("the prototype's index", j, prototypes.m) * prototypes.n;
}

Matrix prototype_column(const gnn_node *node, size_t j) {
  size_t first = prototype_arg(node, j);
  return as_column(weights(*node->ph)).row_block(first, node->n);
}

int freeze_prototype(const char *function, gnn_node *node, size_t j, bool frozen) {
  return guarded(function, [&] {
    size_t first = prototype_arg(node, j);
    for (int i = 0; i < node->n; i++) set_frozen(*node->ph, first + i, frozen);
  });
}

} // namespace
} // namespace nodal::gnn

using namespace nodal;
using namespace nodal::gnn;

gnn_node *gnn_prototype_new(size_t input_size, size_t output_size, double min, double max) {
  return new_prototype(__func__, input_size, output_size, min, max);
}

gnn_node *gnn_prototype_standard_new(size_t input_size, size_t output_size) {
  return new_prototype(__func__, input_size, output_size, -1, 1);
}

int gnn_prototype_vector_freeze(gnn_node *node, size_t j) { return freeze_prototype(__func__, node, j, true); }
int gnn_prototype_vector_unfreeze(gnn_node *node, size_t j) { return freeze_prototype(__func__, node, j, false); }

int gnn_prototype_vector_set(gnn_node *node, size_t j, const gsl_vector *v) {
  return guarded(__func__, [&] {
    Matrix prototype = prototype_column(node, j);
    copy(prototype, column_arg("v", v, prototype.rows));
  });
}

int gnn_prototype_vector_get(gnn_node *node, size_t j, gsl_vector *v) {
  return guarded(__func__, [&] {
    Matrix prototype = prototype_column(node, j);
    copy(column_arg("v", v, prototype.rows), prototype);
  });
}

gnn_node *gnn_gaussian_new(int input_size, double a, double sigma) {
  return new_gaussian(__func__, input_size, a, sigma);
}

gnn_node *gnn_gaussian_standard_new(int input_size) { return new_gaussian(__func__, input_size, 1, 1); }

gnn_node *gnn_affine_new(int input_size, double a, double b) { return new_affine(__func__, input_size, a, b); }
gnn_node *gnn_affine_standard_new(int input_size) { return new_affine(__func__, input_size, 1, 0); }

gnn_node *gnn_quadric_new(int input_size) {
  return guarded(__func__, nullptr, [&] {
    size_t n = input_size;
    return NewNode(Kind::quadric, n, n * (n + 1) / 2, 0).behave<Leaf>(&quadric_kernel()).release();
  });
}
