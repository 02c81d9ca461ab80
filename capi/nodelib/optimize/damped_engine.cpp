// The Levenberg-Marquardt engine: Gauss-Newton on a net, and a Hessian by differences on anything else.
#include "capi/nodelib/optimize/engine.h"

#include "capi/nodelib/nn/training.h"
#include "lib/train/differences.h"
#include "lib/train/levenberg_marquardt.h"
#include "lib/train/penalty.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace nodal::nodelib {
namespace {

// The objective near the weights w, which it puts back unless a step is kept.
class Neighbourhood final : public DampedProblem {
public:
  Neighbourhood(OPTIMIZER &opt, ConstVector w) : opt_(opt), w_(w) {}
  Neighbourhood(const Neighbourhood &) = delete;
  Neighbourhood &operator=(const Neighbourhood &) = delete;
  ~Neighbourhood() {
    if (!kept_) scatter(opt_.weights, w_);
  }
  void keep() { kept_ = true; }

  void curvature(const Matrix &b) override {
    if (is_net_objective(opt_)) return gauss_newton(b);
    hessian_by_differences(b, w_, 0, [&](ConstVector w, Vector g) {
      evaluate_gradient(opt_, w.data());
      gather(g, opt_.grads);
    });
  }

  double value_after(ConstVector step) override {
    move(step);
    return evaluate_value(opt_);
  }

  bool gradient_after(ConstVector step, Vector gradient) override {
    if (is_net_objective(opt_)) return false;
    move(step);
    evaluate_gradient(opt_);
    gather(gradient, opt_.grads);
    return true;
  }

private:
  void move(ConstVector step) {
    for (size_t i = 0; i < w_.size(); ++i) *opt_.weights[i] = w_[i] + step[i];
  }

  void gauss_newton(const Matrix &b) {
    if (opt_.stochastic) srandom(opt_.seed); // so that the sample is the gradient's
    net_gauss_newton(opt_, b);
    const Penalty decay = Penalty::decay(opt_.wdecay);
    for (size_t i = 0; i < w_.size(); ++i) decay.add_curvature({&b(i, i), 1}, w_.subspan(i, 1));
  }

  OPTIMIZER &opt_;
  ConstVector w_;
  bool kept_ = false;
};

class DampedEngine final : public Engine {
public:
  DampedEngine(size_t size, LevenbergMarquardt::Scaling scaling) : method_(size, scaling), w_(size), g_(size) {}

private:
  bool advance(OPTIMIZER &opt) override {
    require_value(opt);
    gather(w_, opt.weights);
    gather(g_, opt.grads);
    if (std::all_of(g_.begin(), g_.end(), [](double entry) { return entry == 0; })) return true;

    const double error = opt.error, gradmag = opt.gradmag;
    if (!take_step(opt)) {
      evaluate_value(opt); // for what the objective records on the side
      opt.error = error;
    }
    // Differences leave the gradient of some nearby point.
    scatter(opt.grads, g_);
    opt.gradmag = gradmag;
    return false;
  }

  bool take_step(OPTIMIZER &opt) {
    Neighbourhood problem(opt, w_);
    if (!method_.epoch(problem, opt.error, g_)) return false;
    problem.keep();
    return true;
  }

  LevenbergMarquardt method_;
  std::vector<double> w_, g_;
};

} // namespace

std::unique_ptr<Engine> start_levenberg_marquardt(const OPTIMIZER &opt) {
  using enum LevenbergMarquardt::Scaling;
  return std::make_unique<DampedEngine>(opt.size, is_net_objective(opt) ? uniform : per_weight);
}

} // namespace nodal::nodelib
