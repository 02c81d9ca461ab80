// The R passes, Hessian-vector products and Hessians.
#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/nn/error_functions.h"
#include "capi/nodelib/nn/pattern.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/format.h"
#include "lib/net/curvature.h"
#include "lib/text/files.h"

#include <algorithm>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

// An argument may be one of the net's own arrays, which the passes overwrite. Null stands for zeros.
const double *on_entry(Net &net, const double *values, size_t size) {
  double *const copy = net.room.take(size, 1).data;
  if (values)
    std::copy_n(values, size, copy);
  else
    std::fill_n(copy, size, 0.0);
  return copy;
}

Net &begin_call(NN *nn) {
  net_of(nn).room.reset();
  return net_of(nn);
}

// The passes go on regardless, with 0 for what is missing.
bool is_complete(const char *function, const char *lacking) {
  if (lacking)
    report(Level::error, function, format("%s has no second-order callback", quoted(lacking).c_str()).c_str());
  return !lacking;
}

bool is_complete(const char *function, const Plan &plan) {
  return is_complete(function, plan.lacks_forward_tangent()) && is_complete(function, plan.lacks_backward_tangent());
}

Loss loss_of_every_output(const Net &net) {
  Loss loss = loss_for(net.info.error_function);
  loss.nan_is_missing = false;
  return loss;
}

void tangents_forward(Net &net, const double *input_direction, const double *direction) {
  const Plan &plan = net.plan();
  for (size_t i = 0; i < net.numlinks; i++)
    if (!net.link(i).trained()) std::ranges::fill(net.link(i).block(Role::direction), 0.0);
  net.scatter(Role::direction, direction);
  net.gather(Role::direction, net.Rweights);
  std::copy_n(input_direction, net.numin, net.Rx);
  forward_tangents(plan.exposed(), net.tile, plan.arrays(Role::direction, Reach::trained));
}

// From net.Rdy.
void tangents_backward(Net &net) {
  const Plan &plan = net.plan();
  net.clear(Role::gradient_tangent, Reach::everything);
  backward_tangents(plan.exposed(), net.tile, Reach::everything, plan.arrays(Role::direction, Reach::trained),
                    plan.arrays(Role::gradient_tangent, Reach::everything));
  net.gather(Role::gradient_tangent, net.Rgrads);
}

// Stores the mean Hessian in H, and returns 1 if it cannot be trusted.
int store_hessian(const char *function, Net &net, const Job &job, double **H) {
  const size_t size = job.graph.trained_weights();
  for (size_t i = 0; i < net.numweights; i++) non_null(non_null(H, "H")[i], "a row of H");
  Buffer storage;
  const Matrix sums = storage.matrix(size, size);
  hessian(net.sweep, job, loss_of_every_output(net), sums);

  const double patterns = std::max<size_t>(job.source.size(), 1);
  double largest = 0, asymmetry = 0;
  for (size_t i = 0; i < net.numweights; i++) std::fill_n(H[i], net.numweights, 0.0);
  for (size_t i = 0; i < size; i++)
    for (size_t j = 0; j < size; j++) {
      H[i][j] = sums(j, i) / patterns;
      largest = std::max(largest, std::abs(sums(j, i)));
      asymmetry = std::max(asymmetry, std::abs(sums(j, i) - sums(i, j)));
    }
  if (!is_complete(function, net.plan())) return 1;
  if (asymmetry <= 1e-6 * largest) return 0;
  report(Level::error, function, "the Hessian is not symmetric: look for a k link or a faulty derivative");
  return 1;
}

} // namespace

void nn_Rforward(NN *nn, double *Rinput, double *Rweights) {
  const char *const function = __func__;
  guarded(function, [&] {
    Net &net = begin_call(nn);
    is_complete(function, net.plan().lacks_forward_tangent());
    tangents_forward(net, on_entry(net, Rinput, net.numin),
                     on_entry(net, Rweights, net.plan().exposed().trained_weights()));
  });
}

void nn_Rbackward(NN *nn, double *Rdoutput) {
  const char *const function = __func__;
  guarded(function, [&] {
    Net &net = begin_call(nn);
    is_complete(function, net.plan().lacks_backward_tangent());
    std::copy_n(on_entry(net, Rdoutput, net.numout), net.numout, net.Rdy);
    tangents_backward(net);
  });
}

void nn_Hv(NN *nn, double *input, double *target, double *v) {
  const char *const function = __func__;
  guarded(function, [&] {
    Net &net = begin_call(nn);
    is_complete(function, net.plan());
    const Loss loss = loss_of_every_output(net);
    const double *const targets = on_entry(net, non_null(target, "the target"), net.numout);
    const double *const direction = on_entry(net, v, net.plan().exposed().trained_weights());
    const double *const zeros = on_entry(net, nullptr, net.numin);
    const Matrix bend = net.room.take(net.numout, 1);

    forward_pattern(net, non_null(input, "the input"));
    std::copy_n(targets, net.numout, net.t);
    judge_pattern(net, loss, true, bend);
    backward_pattern(net);
    tangents_forward(net, zeros, direction);
    multiply_elements({net.Rdy, net.numout, 1}, 1, bend, {net.Ry, net.numout, 1}, Write::replace);
    tangents_backward(net);
  });
}

int nn_hessian(NN *nn, double *input, double *target, double **H) {
  const char *const function = __func__;
  return guarded(function, 1, [&] {
    Net &net = begin_call(nn);
    const double *const targets = on_entry(net, non_null(target, "the target"), net.numout);
    const MemoryRows pattern(
        {{on_entry(net, non_null(input, "the input"), net.numin), 1, net.numin}, {targets, 1, net.numout}});
    const int result = store_hessian(function, net, {net.plan().exposed(), pattern, {}, &net.tile}, H);
    std::copy_n(targets, net.numout, net.t);
    judge_pattern(net, loss_of_every_output(net), true);
    backward_pattern(net);
    return result;
  });
}

int nn_offline_hessian(NN *nn, DATASET *set, double **H) {
  const char *const function = __func__;
  return guarded(function, -1, [&] {
    Net &net = net_of(nn);
    const DatasetRows rows(set);
    net.check_widths(rows);
    return store_hessian(function, net, net.job(rows, Layout::tangents), H);
  });
}
