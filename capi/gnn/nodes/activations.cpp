// The nodes that squash their inputs: gnn_tanh_*, gnn_logistic_* and gnn_softmax_new.
#include "lib/net/activations.h"
#include "capi/gnn/nodes/leaf.h"
#include "lib/net/transforms.h"

#include <libgnn/gnn_logistic.h>
#include <libgnn/gnn_softmax.h>
#include <libgnn/gnn_tanh.h>

namespace nodal::gnn {
namespace {

using Constant = double ScaledActivation::*;
constexpr Constant amplitude = &ScaledActivation::a, steepness = &ScaledActivation::b;

class Sigmoid final : public Leaf {
public:
  Sigmoid(Builtin &self, double a, double b)
      : Leaf(self, nullptr), scaled_(self.kind == Kind::tanh ? Function::tanh : Function::logistic, 1, 1) {
    set(amplitude, a);
    set(steepness, b);
  }

  double get(Constant constant) const { return scaled_.*constant; }

  void set(Constant constant, double value) {
    scaled_.*constant = finite_arg(constant == amplitude ? "a" : "b", value);
    kernel_ = scaled_.a == 1 && scaled_.b == 1 ? &activation_kernel(scaled_.function) : &scaled_;
  }

private:
  ScaledActivation scaled_;
};

gnn_node *new_sigmoid(const char *function, Kind kind, int size, double a, double b) {
  return guarded(function, nullptr, [&] { return NewNode(kind, size, size, 0).behave<Sigmoid>(a, b).release(); });
}

double get(const char *function, const gnn_node *node, Kind kind, Constant constant) {
  return guarded(function, 0.0, [&] { return behaviour_arg<Sigmoid>(node, kind).get(constant); });
}

void set(const char *function, const gnn_node *node, Kind kind, Constant constant, double value) {
  guarded(function, [&] { behaviour_arg<Sigmoid>(node, kind).set(constant, value); });
}

} // namespace
} // namespace nodal::gnn

using namespace nodal;
using namespace nodal::gnn;

gnn_node *gnn_tanh_new(int input_size, double a, double b) {
  return new_sigmoid(__func__, Kind::tanh, input_size, a, b);
}

gnn_node *gnn_tanh_standard_new(int input_size) { return new_sigmoid(__func__, Kind::tanh, input_size, 1, 1); }

gnn_node *gnn_tanh_enhanced_new(int input_size) {
  return new_sigmoid(__func__, Kind::tanh, input_size, 1.7159, 2.0 / 3);
}

double gnn_tanh_get_a(gnn_node *node) { return get(__func__, node, Kind::tanh, amplitude); }
double gnn_tanh_get_b(gnn_node *node) { return get(__func__, node, Kind::tanh, steepness); }
void gnn_tanh_set_a(gnn_node *node, double a) { set(__func__, node, Kind::tanh, amplitude, a); }
void gnn_tanh_set_b(gnn_node *node, double b) { set(__func__, node, Kind::tanh, steepness, b); }

gnn_node *gnn_logistic_new(int input_size, double a, double b) {
  return new_sigmoid(__func__, Kind::logistic, input_size, a, b);
}

gnn_node *gnn_logistic_standard_new(int input_size) { return new_sigmoid(__func__, Kind::logistic, input_size, 1, 1); }

double gnn_logistic_get_a(gnn_node *node) { return get(__func__, node, Kind::logistic, amplitude); }
double gnn_logistic_get_b(gnn_node *node) { return get(__func__, node, Kind::logistic, steepness); }
void gnn_logistic_set_a(gnn_node *node, double a) { set(__func__, node, Kind::logistic, amplitude, a); }
void gnn_logistic_set_b(gnn_node *node, double b) { set(__func__, node, Kind::logistic, steepness, b); }

gnn_node *gnn_softmax_new(int input_size) {
  return guarded(__func__, nullptr, [&] {
    return NewNode(Kind::softmax, input_size, input_size, 0).behave<Leaf>(&softmax_kernel()).release();
  });
}
