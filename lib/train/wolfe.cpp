// The line search that uses slopes.
#include "lib/train/line_trials.h"

#include <optional>

namespace nodal {
namespace {

using namespace line_trials;

constexpr double sufficient_decrease = 1e-4;
constexpr int most_trials = 80;

// The cubic with the values and slopes of two points, at t = 0 and t = 1.
class Cubic {
public:
  Cubic(const LinePoint &from, const LinePoint &to, double noise) {
    const double length = to.step - from.step, end_slope = to.slope * length;
    linear_ = from.slope * length;
    double rise = to.value - from.value;
    // Slopes stay accurate long after differences of values have drowned in rounding.
    if (std::abs(rise) + std::abs(linear_) <= 100 * noise) rise = (linear_ + end_slope) / 2;
    square_ = 3 * rise - 2 * linear_ - end_slope;
    cube_ = linear_ + end_slope - 2 * rise;
  }

  // The t of the local minimum, for a cubic that starts downhill. Not a positive number if there is none ahead.
  double minimum() const {
    const double square = square_ / -linear_, cube = cube_ / -linear_;
    return 1 / (square + std::sqrt(square * square + 3 * cube));
  }

  // What a Newton step from t = 1 would gain.
  double gain_after_end() const {
    const double slope = linear_ + 2 * square_ + 3 * cube_, bend = 2 * square_ + 6 * cube_;
    return bend > 0 ? slope / bend * slope / 2 : infinity;
  }

private:
  double linear_, square_, cube_;
};

class WolfeSearch {
public:
  WolfeSearch(const LinePoint &origin, double curvature)
      : origin_(origin), curvature_(curvature), noise_(rounding_noise(origin.value)), best_(origin), low_(origin) {}

  SearchResult run(Line &line, double step) {
    for (int trial = 0; trial < most_trials; ++trial) {
      const LinePoint point = judged(line.value_and_slope(step)), previous = low_;
      if (point.value < best_.value) best_ = point;
      if (too_high(point)) {
        high_ = point;
      } else if (acceptable(point)) {
        if (point.value > origin_.value) return give_up(SearchOutcome::unresolved);
        return {point.step, point.value, SearchOutcome::converged};
      } else {
        if ((point.slope > 0) == (point.step > low_.step)) high_ = low_;
        low_ = point;
      }
      if (!high_ && step >= longest_step) return give_up(SearchOutcome::unbounded);
      if (high_ && exhausted(*high_, point, previous)) return give_up(SearchOutcome::unresolved);
      step = high_ ? interpolate(*high_) : extrapolate(previous);
    }
    return give_up(SearchOutcome::out_of_trials);
  }

private:
  bool too_high(const LinePoint &point) const {
    const double ceiling = std::min(low_.value, origin_.value + sufficient_decrease * point.step * origin_.slope);
    return !std::isfinite(point.value) || !std::isfinite(point.slope) || point.value > ceiling + noise_;
  }

  // A line that starts steeply meets the condition on the slope long before its bottom. So also ask that little more
  // decrease seems left than that condition would leave on a parabola.
  bool acceptable(const LinePoint &point) const {
    if (std::abs(point.slope) > curvature_ * -origin_.slope) return false;
    const double decrease = origin_.value - point.value, share = curvature_ * curvature_;
    const double left = std::min(Cubic(low_, point, noise_).gain_after_end(), std::abs(point.slope) * point.step);
    return left <= 1.1 * share / (1 - share) * decrease + 100 * noise_;
  }

  bool exhausted(const LinePoint &high, const LinePoint &point, const LinePoint &previous) const {
    const double width = std::abs(high.step - low_.step);
    const bool weights_stood_still = point.value == previous.value && point.slope == previous.slope;
    return width * std::abs(low_.slope) <= noise_ || width <= 4 * epsilon * low_.step ||
           (weights_stood_still && width <= 10 * low_.step);
  }

  double extrapolate(const LinePoint &previous) {
    const double t = Cubic(previous, low_, noise_).minimum(), limit = outward_.next();
    const double reach = t > 1 ? std::clamp(t, 1.05, 2 * limit) : limit / 2;
    return std::min(previous.step + reach * (low_.step - previous.step), longest_step);
  }

  double interpolate(const LinePoint &high) {
    if (low_.step > 0 && high.step > 1e4 * low_.step) return geometric_mean(low_.step, high.step);

    double t = Cubic(low_, high, noise_).minimum();
    // A cubic follows a steep wall too closely, and a parabola shies too far from it.
    const Parabola parabola(low_, high);
    const double shy = (parabola.minimum() - low_.step) / parabola.unit;
    if (high.value > low_.value + noise_ && shy < t / 2) t = (t + shy) / 2;
    const bool usable = t > 0 && t < 1;

    const double width = std::abs(high.step - low_.step);
    if (low_.step == 0) {
      t = usable ? std::clamp(t, 1e-3, 0.99) : 0.1;
      if (++misses_ > 2) t = std::min(t, 1 / inward_.next());
    } else {
      t = usable && width < 0.66 * widths_[0] ? std::clamp(t, 0.01, 0.99) : 0.5;
    }
    widths_[0] = widths_[1];
    widths_[1] = width;
    return low_.step + t * (high.step - low_.step);
  }

  SearchResult give_up(SearchOutcome outcome) const {
    return {best_.step, best_.value, best_.step == 0 ? SearchOutcome::no_decrease : outcome};
  }

  const LinePoint origin_;
  const double curvature_, noise_;
  LinePoint best_;
  LinePoint low_;                 // the lowest point of sufficient decrease; its slope leads down towards high_
  std::optional<LinePoint> high_; // absent until a Wolfe point is enclosed
  Leaps outward_, inward_;
  int misses_ = 0;                          // trials that left low_ at the origin
  double widths_[2] = {infinity, infinity}; // of the last two intervals
};

} // namespace

SearchResult wolfe_search(Line &line, const LinePoint &origin, double first_step, double curvature) {
  if (origin.slope == 0) return {0, origin.value, SearchOutcome::level};
  if (!(origin.slope < 0 && std::isfinite(origin.slope))) return {0, origin.value, SearchOutcome::uphill};
  return WolfeSearch(judged(origin), curvature).run(line, std::min(first_step, longest_step));
}

} // namespace nodal
