// The nodes that multiply by matrices: gnn_weight_* and gnn_fir_*.
#include "capi/gnn/nodes/leaf.h"
#include "lib/net/fir.h"
#include "lib/net/links.h"

#include <libgnn/gnn_fir.h>
#include <libgnn/gnn_weight.h>

#include <climits>
#include <cmath>
#include <optional>

namespace nodal::gnn {
namespace {

// The handle has a linear link's layout: A row by row, then B.
struct Weight final : Leaf {
  explicit Weight(Builtin &self) : Leaf(self, &link_kernel(LinkType::linear)) {}

  void bind_views() override {
    const gnn_node &node = self_.node;
    a = matrix_views(*node.ph, node.m, node.n);
    b = vector_views(*node.ph, node.ph->l - node.m, node.m);
  }

  MatrixViews a{};
  VectorViews b{};
};

struct Fir final : Leaf {
  Fir(Builtin &self, size_t delay) : Leaf(self, &filter), filter(self.node.n, delay) {}

  void stop_time(bool stop) override { filter.stop_time(stop); }

  FirKernel filter;
};

Weight &weight_arg(const gnn_node *node) { return behaviour_arg<Weight>(node, Kind::weight); }

// Within ±1 over the root of the number of inputs that reach each output.
void randomise_for(gnn_node &node, size_t fan_in) {
  double range = 1 / std::sqrt(static_cast<double>(fan_in));
  randomise(*node.ph, -range, range);
}

struct Change {
  std::optional<double> value;
  bool frozen;
};
constexpr Change connected(double strength) { return {strength, false}; }
constexpr Change disconnected{0.0, true}, frozen{{}, true}, unfrozen{{}, false};

// One input or output, or all of them.
using Choice = std::optional<size_t>;
constexpr Choice all;

struct Interval {
  size_t first, end;

  Interval(const char *name, Choice choice, size_t count)
      : first(choice ? index_arg(name, *choice, count) : 0), end(choice ? first + 1 : count) {}
};

void alter(gnn_phandle &handle, size_t i, Change change) {
  if (change.value) weights(handle)[i] = finite_arg("the strength", *change.value);
  set_frozen(handle, i, change.frozen);
}

int alter_connections(const char *function, gnn_node *node, Choice input, Choice output, Change change) {
  return guarded(function, [&] {
    weight_arg(node);
    Interval inputs("the input's index", input, node->n), outputs("the output's index", output, node->m);
    for (size_t j = outputs.first; j < outputs.end; j++)
      for (size_t i = inputs.first; i < inputs.end; i++) alter(*node->ph, j * node->n + i, change);
  });
}

int alter_biases(const char *function, gnn_node *node, Choice output, Change change) {
  return guarded(function, [&] {
    weight_arg(node);
    Interval outputs("the output's index", output, node->m);
    for (size_t j = outputs.first; j < outputs.end; j++) alter(*node->ph, node->ph->l - node->m + j, change);
  });
}

} // namespace
} // namespace nodal::gnn

using namespace nodal;
using namespace nodal::gnn;

gnn_node *gnn_weight_new(int input_size, int output_size) {
  return guarded(__func__, nullptr, [&] {
    size_t parameters = weight_count(LinkType::linear, input_size, output_size);
    return NewNode(Kind::weight, input_size, output_size, parameters).behave<Weight>().release();
  });
}

int gnn_weight_init(gnn_node *node) {
  return guarded(__func__, [&] {
    gnn_node &weight = builtin_arg(node, Kind::weight).node;
    randomise_for(weight, weight.n);
  });
}

gsl_matrix *gnn_weight_get_A(gnn_node *node) {
  return guarded(__func__, nullptr, [&] { return &weight_arg(node).a.w; });
}

gsl_vector *gnn_weight_get_B(gnn_node *node) {
  return guarded(__func__, nullptr, [&] { return &weight_arg(node).b.w; });
}

gsl_matrix *gnn_weight_get_dA(gnn_node *node) {
  return guarded(__func__, nullptr, [&] { return &weight_arg(node).a.dw; });
}

gsl_vector *gnn_weight_get_dB(gnn_node *node) {
  return guarded(__func__, nullptr, [&] { return &weight_arg(node).b.dw; });
}

gsl_matrix_int *gnn_weight_get_Af(gnn_node *node) {
  return guarded(__func__, nullptr, [&] { return &weight_arg(node).a.f; });
}

gsl_vector_int *gnn_weight_get_Bf(gnn_node *node) {
  return guarded(__func__, nullptr, [&] { return &weight_arg(node).b.f; });
}

int gnn_weight_connect(gnn_node *node, size_t i, size_t j, double strength) {
  return alter_connections(__func__, node, i, j, connected(strength));
}

int gnn_weight_disconnect(gnn_node *node, size_t i, size_t j) {
  return alter_connections(__func__, node, i, j, disconnected);
}

int gnn_weight_connect_all(gnn_node *node, double strength) {
  return alter_connections(__func__, node, all, all, connected(strength));
}

int gnn_weight_disconnect_all(gnn_node *node) { return alter_connections(__func__, node, all, all, disconnected); }

int gnn_weight_connect_input(gnn_node *node, size_t i, double strength) {
  return alter_connections(__func__, node, i, all, connected(strength));
}

int gnn_weight_disconnect_input(gnn_node *node, size_t i) {
  return alter_connections(__func__, node, i, all, disconnected);
}

int gnn_weight_freeze_connection(gnn_node *node, size_t i, size_t j) {
  return alter_connections(__func__, node, i, j, frozen);
}

int gnn_weight_unfreeze_connection(gnn_node *node, size_t i, size_t j) {
  return alter_connections(__func__, node, i, j, unfrozen);
}

int gnn_weight_freeze_all_connections(gnn_node *node) { return alter_connections(__func__, node, all, all, frozen); }

int gnn_weight_unfreeze_all_connections(gnn_node *node) {
  return alter_connections(__func__, node, all, all, unfrozen);
}

int gnn_weight_connect_bias(gnn_node *node, size_t j, double strength) {
  return alter_biases(__func__, node, j, connected(strength));
}

int gnn_weight_disconnect_bias(gnn_node *node, size_t j) { return alter_biases(__func__, node, j, disconnected); }

int gnn_weight_connect_all_bias(gnn_node *node, double strength) {
  return alter_biases(__func__, node, all, connected(strength));
}

gnn_node *gnn_fir_new(size_t input_size, size_t output_size, size_t delay) {
  return guarded(__func__, nullptr, [&] {
    size_t each = size_arg("the input size", input_size) * size_arg("the output size", output_size);
    if (delay >= INT_MAX / each) fail(Fault::argument, "the filter would have more than %d parameters", INT_MAX);
    return NewNode(Kind::fir, input_size, output_size, each * (delay + 1)).behave<Fir>(delay).release();
  });
}

int gnn_fir_init(gnn_node *node) {
  return guarded(__func__, [&] {
    gnn_node &fir = builtin_arg(node, Kind::fir).node;
    randomise_for(fir, fir.ph->l / fir.m);
  });
}
