// Enclosing a minimum of a line, from values alone.
#include "lib/train/line_trials.h"

namespace nodal {
namespace {

using namespace line_trials;

constexpr int most_descent_trials = 40, most_growth_trials = 250;
constexpr double greatest_growth = 100;

// The part of a line that lies to one side of a point, measured from that point.
class Ray {
public:
  Ray(Line &line, double start, double towards) : line_(line), start_(start), sign_(towards < start ? -1 : 1) {}

  LinePoint at(double distance) const { return {distance, try_step(line_, start_ + sign_ * distance).value}; }
  LinePoint from_line(const LinePoint &p) const { return {sign_ * (p.step - start_), p.value, sign_ * p.slope}; }
  Bracket to_line(const Bracket &b) const { return {to_line(b.near), to_line(b.best), to_line(b.far), b.outcome}; }

private:
  LinePoint to_line(const LinePoint &p) const { return {start_ + sign_ * p.step, p.value}; }

  Line &line_;
  double start_, sign_;
};

// Walks on downhill until the line rises.
Bracket grow(const Ray &ray, LinePoint near, LinePoint best) {
  Parabola model(near, best); // has no minimum unless the slope at `near` is known
  double blind_growth = golden_ratio;
  for (int trial = 0; trial < most_growth_trials && best.step < longest_step; ++trial) {
    const double stride = best.step - near.step;
    double growth = blind_growth;
    if (model.has_minimum()) {
      // Aim as far beyond the expected minimum as `best` lies before it.
      growth = std::clamp(2 * (model.minimum() - best.step) / stride, golden_ratio, greatest_growth);
    }
    const LinePoint far = ray.at(std::min(best.step + growth * stride, longest_step));
    if (far.value >= best.value) return {near, best, far};
    model = Parabola(far, best, near);
    near = best;
    best = far;
    blind_growth = std::min(blind_growth * blind_growth, greatest_growth);
  }
  return {near, best, best, SearchOutcome::unbounded};
}

// Brings in a far end that is orders of magnitude too far, which narrowing would take many trials to do.
Bracket balance(const Ray &ray, Bracket bracket) {
  while (bracket.far.step > greatest_growth * bracket.best.step) {
    const LinePoint point = ray.at(geometric_mean(bracket.best.step, bracket.far.step));
    if (point.value < bracket.best.value) {
      bracket = {bracket.best, point, bracket.far};
    } else {
      bracket.far = point;
    }
  }
  return bracket;
}

// Looks for a point clearly below the origin, between steps too short to tell and steps that are too long.
Bracket descend(const Ray &ray, const LinePoint &origin, LinePoint point) {
  const double noise = rounding_noise(origin.value);
  LinePoint best = origin, high{infinity, infinity};
  double too_short = 0;
  Leaps outward, inward;
  for (int trial = 0; trial < most_descent_trials; ++trial) {
    if (point.value < origin.value - 4 * noise) {
      return high.step < infinity ? balance(ray, {origin, point, high}) : grow(ray, origin, point);
    }
    if (point.value < best.value) best = point;

    // A tie may also be the far side of a valley, or a plateau. A shorter step tells, so the first tie counts as high.
    const bool tie = std::isfinite(point.value) && point.value <= origin.value + noise;
    double step;
    if (tie && trial > 0) {
      too_short = point.step;
      if (high.value <= origin.value + noise) high = {infinity, infinity};
      step = high.step < infinity ? geometric_mean(too_short, high.step) : too_short * outward.next();
    } else if (too_short > 0) {
      high = point;
      step = geometric_mean(too_short, high.step);
    } else {
      const Parabola model = origin.slope < 0 ? Parabola(origin, point) : Parabola(origin, point, high);
      const double shortest = point.step / inward.next();
      const double expected = model.has_minimum() ? model.minimum() : trial == 0 ? point.step / 3 : 0;
      step = std::clamp(expected, shortest, trial < 3 ? point.step / 2 : shortest);
      high = point;
    }
    if (step == 0 || step > longest_step || high.step < 4 * too_short) break;
    point = ray.at(step);
  }
  return {origin, best, best, best.step == 0 ? SearchOutcome::no_decrease : SearchOutcome::unresolved};
}

} // namespace

Bracket bracket_minimum(Line &line, const LinePoint &origin, double first_step, Retreat retreat) {
  const LinePoint start = judged(origin), first = try_step(line, std::clamp(first_step, -longest_step, longest_step));
  if (retreat == Retreat::turn_round && first.value > start.value) {
    const Ray back(line, start.step, start.step - (first.step - start.step));
    return back.to_line(grow(back, back.from_line(first), back.from_line(start)));
  }
  const Ray ray(line, start.step, first.step);
  return ray.to_line(descend(ray, ray.from_line(start), ray.from_line(first)));
}

Bracket bracket_of(Line &line, double near, double best, double far) {
  return {{near, infinity}, try_step(line, best), {far, infinity}};
}

} // namespace nodal
