// One evaluation of an OPTIMIZER's objective: seeding, weight decay and the counters.
#include "capi/nodelib/optimize/evaluation.h"

#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"
#include "lib/linalg/elementwise.h"
#include "lib/train/penalty.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace nodal::nodelib {
namespace {

// Scattered values come to the core a block at a time, so that an evaluation allocates nothing.
constexpr size_t block = 256;

void require(bool present, const char *field) {
  if (!present) fail(Fault::argument, "the optimizer's %s is NULL", field);
}

double call(OPTIMIZER &opt, double (*objective)(void *), const double *weights) {
  if (opt.stochastic) srandom(opt.seed);
  if (weights) scatter(opt.weights, {weights, opt.size});
  return objective(opt.obj);
}

} // namespace

OPTIMIZER &optimizer_argument(OPTIMIZER *opt) {
  if (!opt) fail(Fault::argument, "the optimizer is NULL");
  return *opt;
}

void require_value(const OPTIMIZER &opt) {
  require(opt.funcf, "funcf");
  require(opt.weights || opt.size == 0, "weights");
}

void require_gradient(const OPTIMIZER &opt) {
  require(opt.gradf, "gradf");
  require(opt.weights || opt.size == 0, "weights");
  require(opt.grads || opt.size == 0, "grads");
}

double evaluate_value(OPTIMIZER &opt, const double *weights) {
  require_value(opt);
  double error = call(opt, opt.funcf, weights);
  for (size_t first = 0; opt.wdecay != 0 && first < opt.size; first += block) {
    double storage[block];
    const Vector w(storage, std::min(block, opt.size - first));
    gather(w, opt.weights + first);
    error += Penalty::decay(opt.wdecay).value(w);
  }
  ++opt.fcalls;
  return opt.error = error;
}

double evaluate_gradient(OPTIMIZER &opt, const double *weights) {
  require_gradient(opt);
  double error = call(opt, opt.gradf, weights), squared_length = 0;
  for (size_t first = 0; first < opt.size; first += block) {
    double storage[2][block];
    const Vector g(storage[0], std::min(block, opt.size - first)), w(storage[1], g.size());
    gather(g, opt.grads + first);
    if (opt.wdecay != 0) {
      const Penalty decay = Penalty::decay(opt.wdecay);
      gather(w, opt.weights + first);
      error += decay.value(w);
      decay.add_gradient(g, w);
      scatter(opt.grads + first, g);
    }
    squared_length += dot(g, g);
  }
  opt.gradmag = squared_length;
  ++opt.gcalls;
  return opt.error = error;
}

void move_weights(OPTIMIZER &opt, const double *direction, double step) {
  for (size_t i = 0; i < opt.size; ++i) *opt.weights[i] += step * direction[i];
}

} // namespace nodal::nodelib

using namespace nodal::nodelib;

double opt_eval_func(OPTIMIZER *opt, double *weights) {
  return guarded(__func__, double{NAN}, [&] { return evaluate_value(optimizer_argument(opt), weights); });
}

double opt_eval_grad(OPTIMIZER *opt, double *weights) {
  return guarded(__func__, double{NAN}, [&] { return evaluate_gradient(optimizer_argument(opt), weights); });
}
