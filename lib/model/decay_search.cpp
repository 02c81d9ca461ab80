#include "lib/model/decay_search.h"

#include <algorithm>

namespace nodal {
namespace {

struct Point {
  DecayChoice choice;
  std::vector<double> weights; // of each run in turn
};

Point snapshot(Runs &runs, double strength) {
  Point point{{strength, 0}, {}};
  for (Run &run : runs) {
    point.choice.validation_loss += run.validation_loss / static_cast<double>(runs.size());
    point.weights.insert(point.weights.end(), run.objective.weights().begin(), run.objective.weights().end());
  }
  return point;
}

void restore(Runs &runs, const Point &point) {
  const size_t size = point.weights.size() / runs.size();
  for (size_t i = 0; i < runs.size(); i++)
    std::copy_n(point.weights.data() + i * size, size, runs[i].objective.weights().data());
}

} // namespace

DecayChoice search_decay(Driver &driver, Runs &runs, const Stage &stage, double start) {
  const auto reach = [&](const Point &from, double factor) {
    restore(runs, from);
    const double strength = from.choice.strength * factor;
    for (Run &run : runs) run.objective.set_decay(strength);
    driver.train(runs, stage);
    return snapshot(runs, strength);
  };
  const auto lower = [](const Point &a, const Point &b) { return a.choice.validation_loss < b.choice.validation_loss; };

  // Both directions get the same training, since more of it helps or harms by itself.
  constexpr double stride = 3;
  constexpr int most_strides = 8;
  const Point middle = reach(snapshot(runs, start), 1);
  const Point stronger = reach(middle, stride), weaker = reach(middle, 1 / stride);
  const double factor = lower(stronger, weaker) ? stride : 1 / stride;
  Point latest = std::min(weaker, stronger, lower), best = std::min(latest, middle, lower);
  for (int strides = 1, misses = lower(best, latest); strides < most_strides && misses < 2; strides++) {
    const double previous = latest.choice.validation_loss;
    latest = reach(latest, factor);
    if (driver.cancelled()) break;
    misses = latest.choice.validation_loss < 0.99 * previous ? 0 : misses + 1;
    if (lower(latest, best)) best = latest;
  }
  restore(runs, best);
  return best.choice;
}

} // namespace nodal
