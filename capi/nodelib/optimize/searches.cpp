// opt_lnsrch_*: the core's line searches on an OPTIMIZER's weights.
#include "capi/nodelib/optimize/searches.h"

#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"
#include "lib/train/line_search.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <vector>

unsigned opt_lnsrch_max_step = 20;
double opt_lnsrch_step_epsilon = 1e-5;
double opt_lnsrch_function_epsilon = 1e-5;
unsigned opt_lnsrch_max_bracket_step = 20;
int opt_lnsrch_max_steps = 10;
double opt_lnsrch_min_relative_change = 0.01;

namespace nodal::nodelib {
namespace {

constexpr double wolfe_curvature = 0.1;

double slope_along(const OPTIMIZER &opt, ConstVector direction) {
  double slope = 0;
  for (size_t i = 0; i < direction.size(); ++i) slope += *opt.grads[i] * direction[i];
  return slope;
}

class WeightLine final : public Line {
public:
  WeightLine(OPTIMIZER &opt, ConstVector origin, ConstVector direction)
      : opt_(opt), origin_(origin), direction_(direction) {
    for (size_t i = 0; i < origin.size(); ++i) {
      const double w = std::abs(origin[i]), d = std::abs(direction[i]);
      largest_weight_ = std::max(largest_weight_, w);
      fastest_ = std::isnan(d) ? INFINITY : std::max(fastest_, d);
    }
  }

  double value(double step) override { return move_to(step) ? evaluate_value(opt_) : INFINITY; }

  LinePoint value_and_slope(double step) override {
    if (!move_to(step)) return {step, INFINITY};
    const double value = evaluate_gradient(opt_);
    return {step, value, slope_along(opt_, direction_)};
  }

  // Searches recover faster from a step that is too long than from one whose effect is lost in rounding.
  double first_step(double guess) const {
    const double size = largest_weight_ > 0 ? largest_weight_ : 1;
    const double step = guess > 0 ? std::max(guess, 1e-10 * size / fastest_) : std::max(size, 1.0) / 4 / fastest_;
    return std::clamp(step, DBL_MIN, DBL_MAX);
  }

  // Makes `step` the place of the last evaluation, unless there was none.
  void finish_at(double step, bool with_gradient) {
    if (step == last_step_) return;
    move_to(step);
    with_gradient ? evaluate_gradient(opt_) : evaluate_value(opt_);
  }

private:
  // Refuses a step at which a weight might not be finite.
  bool move_to(double step) {
    if (step == 0) {
      scatter(opt_.weights, origin_); // bit for bit, whatever the direction holds
    } else if (std::isfinite(largest_weight_ + std::abs(step) * fastest_)) {
      for (size_t i = 0; i < origin_.size(); ++i) *opt_.weights[i] = origin_[i] + step * direction_[i];
    } else {
      return false;
    }
    last_step_ = step;
    return true;
  }

  OPTIMIZER &opt_;
  ConstVector origin_, direction_;
  double largest_weight_ = 0, fastest_ = 0, last_step_ = 0;
};

SearchResult search_by_values(Search search, WeightLine &line, const LinePoint &origin, double guess) {
  const bool guessed = guess > 0;
  if (!guessed && origin.slope == 0) return {0, origin.value, SearchOutcome::level};
  if (!guessed && std::isnan(origin.slope)) return {0, origin.value, SearchOutcome::uphill};
  const double first = (!guessed && origin.slope > 0 ? -1 : 1) * line.first_step(guess);
  const Bracket bracket = bracket_minimum(line, origin, first, Retreat::shorten);
  if (search == Search::hybrid) return parabola_search(line, bracket, origin.value);
  return brent_search(line, bracket,
                      {opt_lnsrch_step_epsilon, opt_lnsrch_function_epsilon, origin.value, opt_lnsrch_max_step});
}

OPT_RESULT result_code(Search search, SearchOutcome outcome) {
  const bool cubic = search == Search::cubic;
  switch (outcome) {
  case SearchOutcome::converged: break;
  case SearchOutcome::level: return OPT_GRAD_DIR_ORTHOGONAL;
  case SearchOutcome::uphill: return OPT_BAD_DIRECTION;
  case SearchOutcome::no_decrease: return OPT_MIN_DELTA_STEP;
  case SearchOutcome::unresolved: return cubic ? OPT_INTERPOLATE_FAILED : OPT_MIN_DELTA_ERROR;
  case SearchOutcome::out_of_trials: return OPT_MAX_LINE_STEPS;
  case SearchOutcome::unbounded: return cubic ? OPT_EXTRAPOLATE_FAILED : OPT_BRACKET_FAILED;
  }
  return OPT_SUCCESS;
}

double exported_search(const char *function, Search search, OPTIMIZER *argument, const double *dir, double guess) {
  return guarded(function, 0.0, [&] {
    OPTIMIZER &opt = optimizer_argument(argument);
    opt.stepf_result = OPT_BAD_DIRECTION; // stands if the search cannot start
    if (!dir && opt.size > 0) fail(Fault::argument, "the direction is NULL");
    search == Search::cubic ? require_gradient(opt) : require_value(opt);
    const bool needs_slope = search == Search::cubic || !(guess > 0);
    if (needs_slope && !opt.grads && opt.size > 0) fail(Fault::argument, "without a guess, grads must be set");

    const ConstVector direction(dir, opt.size);
    std::vector<double> origin(opt.size);
    gather(origin, opt.weights);
    return search_line(search, opt, origin, direction, needs_slope ? slope_along(opt, direction) : NAN, guess);
  });
}

} // namespace

std::optional<Search> built_in_search(const OPTIMIZER &opt) {
  if (opt.stepf == opt_lnsrch_cubic) return Search::cubic;
  if (opt.stepf == opt_lnsrch_hybrid) return Search::hybrid;
  if (opt.stepf == opt_lnsrch_golden) return Search::golden;
  return std::nullopt;
}

double search_line(Search search, OPTIMIZER &opt, ConstVector origin, ConstVector direction, double slope,
                   double guess) {
  const bool cubic = search == Search::cubic;
  if (!cubic) require_value(opt); // before the weights move
  WeightLine line(opt, origin, direction);
  const LinePoint start{0, opt.error, slope};
  const SearchResult found = cubic ? wolfe_search(line, start, line.first_step(guess), wolfe_curvature)
                                   : search_by_values(search, line, start, guess);
  line.finish_at(found.step, cubic);
  opt.stepf_result = result_code(search, found.outcome);
  return found.step;
}

} // namespace nodal::nodelib

using namespace nodal::nodelib;

double opt_lnsrch_cubic(OPTIMIZER *opt, double *dir, double stepsz) {
  return exported_search(__func__, Search::cubic, opt, dir, stepsz);
}

double opt_lnsrch_hybrid(OPTIMIZER *opt, double *dir, double stepsz) {
  return exported_search(__func__, Search::hybrid, opt, dir, stepsz);
}

double opt_lnsrch_golden(OPTIMIZER *opt, double *dir, double stepsz) {
  return exported_search(__func__, Search::golden, opt, dir, stepsz);
}
