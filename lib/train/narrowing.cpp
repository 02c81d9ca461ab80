// Closing in on the minimum inside a bracket, from values alone.
#include "lib/train/line_trials.h"

#include <utility>

namespace nodal {
namespace {

using namespace line_trials;

constexpr unsigned most_trials = 150;

// A bracket with its ends in order.
struct Interval {
  LinePoint left, best, right;

  explicit Interval(const Bracket &bracket) : left(bracket.near), best(bracket.best), right(bracket.far) {
    if (left.step > right.step) std::swap(left, right);
  }

  double width() const { return right.step - left.step; }

  // From the best point to the farther end, with sign.
  double room() const { return (right.step - best.step > best.step - left.step ? right : left).step - best.step; }
  double golden_move() const { return (2 - golden_ratio) * room(); }

  double decrease_from(double origin_value) const {
    const double decrease = origin_value - best.value;
    return std::isfinite(decrease) ? std::max(decrease, 0.0) : 0;
  }

  // Takes in a point from between the ends, and returns the end that this pushes out.
  LinePoint insert(const LinePoint &point) {
    const bool on_right = point.step > best.step;
    if (point.value < best.value) return std::exchange(on_right ? left : right, std::exchange(best, point));
    return std::exchange(on_right ? right : left, point);
  }

  SearchResult result(SearchOutcome outcome) const { return {best.step, best.value, outcome}; }
};

// The width, and the spread of values, at which an interval is narrow enough.
struct Goal {
  double width, spread;
};

class GoldenSection {
public:
  explicit GoldenSection(const Interval &) {}
  static LinePoint shrink(Line &line, Interval &interval, const Goal &) {
    return interval.insert(try_step(line, interval.best.step + interval.golden_move()));
  }
};

// Brent's choice of trials, from the parabola through the three lowest points.
class Brent {
public:
  explicit Brent(const Interval &interval)
      : second_(interval.left), third_(interval.right), moves_{interval.width(), interval.width()} {
    if (third_.value < second_.value) std::swap(second_, third_);
  }

  // Makes one trial, and returns the end that it pushes out.
  LinePoint shrink(Line &line, Interval &interval, const Goal &goal) {
    const LinePoint point = try_step(line, interval.best.step + move(interval, goal));
    const LinePoint &loser = point.value < interval.best.value ? interval.best : point;
    if (loser.value <= second_.value) {
      third_ = std::exchange(second_, loser);
    } else if (loser.value <= third_.value) {
      third_ = loser;
    }
    return interval.insert(point);
  }

private:
  double move(const Interval &interval, const Goal &goal) {
    const Parabola model(interval.best, second_, third_);
    const double target = model.minimum();
    double move = target - interval.best.step;
    // Moves that fail to halve in two trials are not converging.
    if (!model.has_minimum() || target <= interval.left.step || target >= interval.right.step ||
        std::abs(move) >= moves_[0] / 2) {
      moves_[0] = moves_[1] = std::abs(interval.room());
      return interval.golden_move();
    }

    // Parabolas that creep up on the minimum from one side never bring in the other end, so step across.
    const bool one_sided =
        (second_.step - interval.best.step) * move < 0 && (third_.step - interval.best.step) * move < 0;
    if (one_sided && move / interval.room() > 0 && move / interval.room() < 0.1) move *= 3;

    // Once the minimum is found, a trial this far to each side of it ends the search.
    const double closing = std::max(goal.width / 3, std::sqrt(goal.spread / model.bend / 2) * std::abs(model.unit));
    if (std::abs(move) < closing / 2) {
      move = std::copysign(std::min(closing, std::abs(interval.room()) / 2), interval.room());
    }
    moves_[0] = std::exchange(moves_[1], std::abs(move));
    return move;
  }

  LinePoint second_, third_;
  double moves_[2]; // the lengths of the last two
};

// Narrows until the precision is reached, or until good_enough(interval, the end that the last trial pushed out).
template <class Method, class GoodEnough>
SearchResult narrow(Line &line, const Bracket &bracket, const Precision &precision, const GoodEnough &good_enough) {
  Interval interval(bracket);
  if (bracket.outcome != SearchOutcome::converged) return interval.result(bracket.outcome);
  Method method(interval);
  const double least_width = epsilon * interval.width(); // for a minimum at step 0
  for (unsigned trial = 0;; ++trial) {
    const Goal goal{std::max(16 * epsilon, precision.step) * std::abs(interval.best.step) + least_width,
                    precision.value * interval.decrease_from(precision.origin_value)};
    const double spread = std::max(interval.left.value, interval.right.value) - interval.best.value;
    if (interval.width() <= goal.width || spread <= goal.spread + rounding_noise(interval.best.value)) break;
    if (trial == std::min(precision.trials, most_trials)) return interval.result(SearchOutcome::out_of_trials);
    const LinePoint dropped = method.shrink(line, interval, goal);
    if (good_enough(interval, dropped)) break;
  }
  return interval.result(SearchOutcome::converged);
}

bool never(const Interval &, const LinePoint &) { return false; }

// The most that a convex line can fall below the best point: it stays above the extension of either chord.
double greatest_gain(const Interval &interval) {
  const auto &[left, best, right] = interval;
  const double ratio = (right.step - best.step) / (best.step - left.step);
  return std::max((left.value - best.value) * ratio, (right.value - best.value) / ratio);
}

// What a Newton step from the best point would gain, or infinity unless one more point shows that the line is much
// like a parabola.
double expected_gain(const Interval &interval, const LinePoint &other) {
  const Parabola model(interval.best, interval.right, interval.left);
  const double t = (other.step - model.centre) / model.unit, left = (interval.left.step - model.centre) / model.unit;
  const double misfit = other.value - interval.best.value - t * (model.slope + t * model.bend);
  const double cube = std::abs(misfit / (t * (t - 1) * (t - left))), span = std::max(t, 1.0) - std::min(t, left);
  if (!model.has_minimum() || !(cube * span <= model.bend / 2)) return infinity;
  const double slope = std::abs(model.slope) - cube * left;
  return slope / model.bend * slope / 4;
}

} // namespace

SearchResult golden_section(Line &line, const Bracket &bracket, const Precision &precision) {
  return narrow<GoldenSection>(line, bracket, precision, never);
}

SearchResult brent_search(Line &line, const Bracket &bracket, const Precision &precision) {
  return narrow<Brent>(line, bracket, precision, never);
}

SearchResult parabola_search(Line &line, const Bracket &bracket, double origin_value) {
  return narrow<Brent>(
      line, bracket, {.step = 1e-4, .trials = 40}, [&](const Interval &interval, const LinePoint &dropped) {
        const double enough = interval.decrease_from(origin_value) / 10, bound = greatest_gain(interval);
        return bound <= enough || (bound <= 10 * enough && expected_gain(interval, dropped) <= enough / 10);
      });
}

} // namespace nodal
