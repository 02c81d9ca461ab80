// What the line searches share: limits, and how values are judged.
#pragma once

#include "lib/train/line_search.h"

#include <algorithm>
#include <cmath>

namespace nodal::line_trials {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double epsilon = std::numeric_limits<double>::epsilon();
constexpr double longest_step = 1e200;
constexpr double golden_ratio = 1.618033988749895;

inline LinePoint judged(LinePoint point) {
  if (!std::isfinite(point.value)) point.value = infinity;
  return point;
}

inline LinePoint try_step(Line &line, double step) { return judged({step, line.value(step)}); }

// Differences up to this say nothing about the line.
inline double rounding_noise(double value) { return std::isfinite(value) ? 8 * epsilon * std::abs(value) : 0; }

inline double geometric_mean(double a, double b) { return std::sqrt(a) * std::sqrt(b); }

// The factors 10, 100, 10⁴, 10⁸ and so on, which cross the whole range of doubles in a few trials.
class Leaps {
public:
  double next() {
    const double factor = factor_;
    factor_ = std::min(factor * factor, 1e32);
    return factor;
  }

private:
  double factor_ = 10;
};

// value + slope t + bend t², where t is the distance from `centre` in units of `unit`, so that no scale overflows.
struct Parabola {
  double centre, unit, slope, bend;

  // Through three points.
  Parabola(const LinePoint &p, const LinePoint &q, const LinePoint &r) : centre(p.step), unit(q.step - p.step) {
    const double t = (r.step - centre) / unit;
    bend = ((r.value - p.value) / t - (q.value - p.value)) / (t - 1);
    slope = q.value - p.value - bend;
  }

  // Through two points, with the slope of the first.
  Parabola(const LinePoint &p, const LinePoint &q)
      : centre(p.step), unit(q.step - p.step), slope(p.slope * unit), bend(q.value - p.value - slope) {}

  bool has_minimum() const { return bend > 0 && bend < infinity; }
  double minimum() const { return centre - slope / (2 * bend) * unit; }
};

} // namespace nodal::line_trials
