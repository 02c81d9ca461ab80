// The engines that step along a direction, and the exported face of all engines.
#include "capi/nodelib/optimize/engine.h"

#include "capi/nodelib/nn/training.h"
#include "capi/nodelib/optimize/searches.h"
#include "capi/nodelib/support/report.h"
#include "lib/linalg/elementwise.h"
#include "lib/train/directions.h"
#include "lib/train/updates.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace nodal::nodelib {
namespace {

class LineEngine : public Engine {
protected:
  explicit LineEngine(size_t size) : w_(size), g_(size), d_(size) {}

  // Searches along d_ from w_ with `search`, or else with the program's stepf. Returns what advance() does.
  bool step(OPTIMIZER &opt, std::optional<Search> search, double slope, double guess) {
    if (!search) {
      opt.stepsz = opt.stepf(&opt, d_.data(), guess);
      return false;
    }
    if (std::all_of(g_.begin(), g_.end(), [](double entry) { return entry == 0; })) {
      opt.stepsz = 0;
      opt.stepf_result = OPT_ZERO_GRAD;
      return true;
    }
    opt.stepsz = search_line(*search, opt, w_, d_, slope, guess);
    return search == Search::cubic;
  }

  std::vector<double> w_, g_, d_;
};

class GradientDescent final : public LineEngine {
public:
  explicit GradientDescent(size_t size) : LineEngine(size) {}

private:
  bool advance(OPTIMIZER &opt) override {
    gather(g_, opt.grads);
    accelerate(d_, g_, opt.rate, opt.momentum);
    if (!opt.stepf) {
      move_weights(opt, d_.data(), 1);
      return false;
    }
    const std::optional<Search> search = built_in_search(opt);
    double slope = dot(g_, d_);
    if (search && !leads_downhill(slope)) {
      scale_elements(as_row(d_), -opt.rate, as_row(g_), Write::replace);
      slope = dot(g_, d_);
    }
    gather(w_, opt.weights);
    return step(opt, search, slope, opt.stepsz);
  }
};

class ConjugateGradientEngine final : public LineEngine {
public:
  ConjugateGradientEngine(size_t size, ConjugateGradient::Formula formula)
      : LineEngine(size), directions_(size, formula) {}

private:
  bool advance(OPTIMIZER &opt) override {
    gather(w_, opt.weights);
    gather(g_, opt.grads);
    const double slope = directions_.next(d_, w_, g_);
    bool current = false;
    if (opt.stepf) {
      // Expect the same decrease, to first order, as last time.
      const double guess = std::min(last_step_ * last_slope_ / slope, 10 * last_step_);
      current = step(opt, built_in_search(opt), slope, guess > 0 && !opt.stochastic ? guess : 0);
    } else {
      move_weights(opt, d_.data(), opt.rate);
      opt.stepsz = opt.rate;
    }
    last_step_ = opt.stepsz;
    last_slope_ = slope;
    if (last_step_ == 0) directions_.restart();
    return current;
  }

  ConjugateGradient directions_;
  double last_step_ = 0, last_slope_ = 0;
};

class QuasiNewtonEngine final : public LineEngine {
public:
  QuasiNewtonEngine(OPTIMIZER &opt, QuasiNewtonFormula formula) : LineEngine(opt.size), directions_(opt.size, formula) {
    opt.stepsz = 0;
  }

private:
  bool advance(OPTIMIZER &opt) override {
    gather(w_, opt.weights);
    gather(g_, opt.grads);
    const double slope = directions_.next(d_, w_, g_);
    const bool current = step(opt, opt.stepf ? built_in_search(opt) : Search::cubic, slope, guess_);
    // The best step drifts towards 1 as the matrix learns, but on a net it can stay far from 1 for long.
    guess_ = opt.stepsz > 0 ? (guess_ > 0 ? std::sqrt(guess_ * opt.stepsz) : opt.stepsz) : 0;
    if (opt.stepsz == 0) directions_.restart();
    return current;
  }

  QuasiNewton directions_;
  double guess_ = 0;
};

// For a program that calls an engine itself, as from an engine of its own.
void exported_engine(const char *name, void (*function)(OPTIMIZER *, int), OPTIMIZER *argument, int state) {
  guarded(name, [&] {
    OPTIMIZER &opt = optimizer_argument(argument);
    if (state == -1) delete static_cast<Engine *>(std::exchange(opt.internal, nullptr));
    if (state == 0) opt.internal = nullptr; // what it held is not ours, and the next line may fail
    if (state == 0 || (state == 1 && !opt.internal)) opt.internal = start_engine(function, opt).release();
    if (state == 1) static_cast<Engine *>(opt.internal)->epoch(opt, false);
  });
}

} // namespace

void Engine::epoch(OPTIMIZER &opt, bool undisturbed) {
  const bool current = std::exchange(gradient_is_current_, false);
  if (current && undisturbed && !opt.stochastic && is_repeatable(opt)) {
    ++opt.gcalls;
  } else {
    evaluate_gradient(opt);
  }
  gradient_is_current_ = advance(opt);
}

std::unique_ptr<Engine> start_engine(void (*function)(OPTIMIZER *, int), OPTIMIZER &opt) {
  using enum ConjugateGradient::Formula;
  using enum QuasiNewtonFormula;
  if (function == opt_gradient_descent) return std::make_unique<GradientDescent>(opt.size);
  if (function == opt_conjgrad_pr) return std::make_unique<ConjugateGradientEngine>(opt.size, polak_ribiere);
  if (function == opt_conjgrad_fr) return std::make_unique<ConjugateGradientEngine>(opt.size, fletcher_reeves);
  if (function == opt_quasinewton_dfp) return std::make_unique<QuasiNewtonEngine>(opt, dfp);
  if (function == opt_quasinewton_bfgs) return std::make_unique<QuasiNewtonEngine>(opt, bfgs);
  if (function == opt_levenberg_marquardt) return start_levenberg_marquardt(opt);
  return nullptr;
}

} // namespace nodal::nodelib

using nodal::nodelib::exported_engine;

void opt_gradient_descent(OPTIMIZER *opt, int state) { exported_engine(__func__, opt_gradient_descent, opt, state); }
void opt_conjgrad_pr(OPTIMIZER *opt, int state) { exported_engine(__func__, opt_conjgrad_pr, opt, state); }
void opt_conjgrad_fr(OPTIMIZER *opt, int state) { exported_engine(__func__, opt_conjgrad_fr, opt, state); }
void opt_quasinewton_dfp(OPTIMIZER *opt, int state) { exported_engine(__func__, opt_quasinewton_dfp, opt, state); }
void opt_quasinewton_bfgs(OPTIMIZER *opt, int state) { exported_engine(__func__, opt_quasinewton_bfgs, opt, state); }
void opt_levenberg_marquardt(OPTIMIZER *opt, int state) {
  exported_engine(__func__, opt_levenberg_marquardt, opt, state);
}
