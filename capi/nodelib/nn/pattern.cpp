#include "capi/nodelib/nn/pattern.h"

#include "capi/nodelib/support/report.h"

#include <algorithm>

namespace nodal::nodelib {

void forward_pattern(Net &net, const double *input) {
  const Graph &graph = net.forward_graph();
  copy_values(net.x, input, net.numin);
  forward(graph, net.tile);
}

LossSums judge_pattern(Net &net, const Loss &loss, bool slopes, Matrix bend) {
  const size_t size = net.numout;
  return loss.evaluate({{net.y, size, 1}, {net.t, size, 1}, {}, {slopes ? net.dy : nullptr, size, 1}, bend},
                       net.tile.scratch);
}

void backward_pattern(Net &net) {
  const Plan &plan = net.plan();
  net.clear(Role::gradient, reach_of(net));
  backward(plan.exposed(), net.tile, reach_of(net), plan.arrays(Role::gradient, reach_of(net)));
}

} // namespace nodal::nodelib

using namespace nodal;
using namespace nodal::nodelib;

void nn_forward(NN *nn, double *input) {
  guarded(__func__, [&] { forward_pattern(net_of(nn), non_null(input, "the input")); });
}

void nn_backward(NN *nn, double *error_gradient) {
  guarded(__func__, [&] {
    Net &net = net_of(nn);
    copy_values(net.dy, non_null(error_gradient, "the error gradient"), net.numout);
    backward_pattern(net);
  });
}

void nn_jacobian(NN *nn, double *input, double *J) {
  if (!nn) return report(Level::error, __func__, "the net is NULL");
  const bool setting = nn->need_all_grads;
  nn->need_all_grads = 1; // programs' net functions consult it
  guarded(__func__, [&] {
    Net &net = net_of(nn);
    const Matrix jacobian(non_null(J, "J"), net.numout, net.numin);
    forward_pattern(net, non_null(input, "the input"));
    for (size_t i = 0; i < net.numout; i++) {
      std::fill_n(net.dy, net.numout, 0.0);
      net.dy[i] = 1;
      // Only the last pass leaves weight gradients behind.
      if (i + 1 < net.numout)
        backward(net.plan().exposed(), net.tile, Reach::everything, {});
      else
        backward_pattern(net);
      std::copy_n(net.dx, net.numin, &jacobian(i, 0));
    }
  });
  nn->need_all_grads = setting;
}
