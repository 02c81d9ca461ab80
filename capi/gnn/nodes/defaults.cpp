// The identity, and derivatives by central differences.
#include "capi/gnn/nodes/defaults.h"

#include "capi/gnn/nodes/builtin.h"
#include "lib/linalg/elementwise.h"

namespace nodal::gnn {
namespace {

void stop_time(gnn_node &node, bool stop) {
  if (Builtin *own = builtin(node)) own->behaviour->stop_time(stop);
  for (gnn_node *child : children(node)) stop_time(*child, stop);
}

// Differentiates dy·f(x; w). Evaluating f overwrites what the subtree remembers, so finish() runs it once more at
// the point where it began. Meanwhile FIR nodes stand still.
class Differences {
public:
  Differences(gnn_node &node, const gsl_vector &x, const gsl_vector &dy)
      : node_(node), x_(x), dy_(dy), recorded_dy_(node.dy), above_(new_vector(node.m)), below_(new_vector(node.m)) {
    stop_time(node_, true);
  }
  ~Differences() { stop_time(node_, false); }
  Differences(const Differences &) = delete;
  Differences &operator=(const Differences &) = delete;

  // By a variable that is an element of x, or a parameter.
  double slope(const gsl_vector &x, double &variable) {
    evaluate_shifted(x, variable, GNN_DEFAULT_EPS, *above_);
    evaluate_shifted(x, variable, -GNN_DEFAULT_EPS, *below_);
    add(elements(*above_), elements(*below_), -1);
    double slope = 0;
    multiply_elements(Matrix(&slope, 1, 1), 0.5 / GNN_DEFAULT_EPS, column(*above_), column(dy_), Write::replace);
    return slope;
  }
  double slope(double &parameter) { return slope(x_, parameter); }

  void finish() {
    evaluate_f(node_, x_, *above_);
    node_.dy = recorded_dy_;
  }

private:
  void evaluate_shifted(const gsl_vector &x, double &variable, double shift, gsl_vector &y) {
    struct Restore {
      double &variable, value;
      ~Restore() { variable = value; }
    } restore{variable, variable};
    variable += shift;
    evaluate_f(node_, x, y);
  }

  gnn_node &node_;
  const gsl_vector x_, dy_, recorded_dy_; // copies of the views, which may be the node's own fields
  OwnedVector above_, below_;
};

} // namespace

int default_f(gnn_node *node, const gsl_vector *x, const gsl_vector *, gsl_vector *y) {
  return guarded(node->type, [&] {
    require(x->size == y->size, "a node without f needs as many outputs as inputs");
    copy(column(*y), column(*x));
  });
}

int default_dx(gnn_node *node, const gsl_vector *x, const gsl_vector *, const gsl_vector *dy, gsl_vector *dx) {
  return guarded(node->type, [&] {
    OwnedVector near = new_vector(x->size);
    copy(column(*near), column(*x));
    Differences differences(*node, *x, *dy);
    for (size_t i = 0; i < near->size; i++) column (*dx)(i, 0) = differences.slope(*near, near->data[i]);
    differences.finish();
  });
}

int default_dw(gnn_node *node, const gsl_vector *x, const gsl_vector *, const gsl_vector *dy, gsl_vector *dw) {
  if (parameter_count(*node->pb) == 0) return GSL_SUCCESS;
  return guarded(node->type, [&] {
    Differences differences(*node, *x, *dy);
    for (gnn_phandle &handle : Handles(*node->pb)) {
      Matrix sums = column(&handle == node->ph ? *dw : *handle.dw);
      for (size_t i = 0; i < handle.l; i++)
        if (!flags(handle)[i]) sums(i, 0) += differences.slope(weights(handle)[i]);
    }
    differences.finish();
  });
}

} // namespace nodal::gnn
