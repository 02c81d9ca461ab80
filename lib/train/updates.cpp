// The element-wise loops of momentum, RPROP and Adam.
#include "lib/train/updates.h"

#include "lib/linalg/functions.h"

#include <algorithm>
#include <cmath>

namespace nodal {
namespace {

// An average that is fed zeros, as by a dead unit, would sink into the subnormal numbers and stay there, where
// arithmetic is many times slower.
double flushed(double average) { return std::abs(average) < 1e-300 ? 0 : average; }

} // namespace

void accelerate(Vector velocity, ConstVector g, double rate, double momentum) {
  for (size_t i = 0; i < velocity.size(); ++i) velocity[i] = flushed(momentum * velocity[i] - rate * g[i]);
}

void Rprop::step(Vector w, ConstVector g) {
  const Settings rule = settings;
  if (!started_) {
    std::fill(steps_.begin(), steps_.end(), rule.first_step);
    std::fill(signs_.begin(), signs_.end(), 0.0);
    started_ = true;
  }
  // Signs change unpredictably, so the cases are blended with factors of 0 and 1, not branched on.
  for (size_t i = 0; i < w.size(); ++i) {
    const double sign = (g[i] > 0 ? 1.0 : 0.0) - (g[i] < 0 ? 1.0 : 0.0), agreement = sign * signs_[i];
    const double same = (agreement * agreement + agreement) / 2, flipped = same - agreement;
    const double old = steps_[i], longer = old * rule.growth, shorter = old * rule.shrinkage;
    const double grown = same * (longer < rule.greatest_step ? longer : rule.greatest_step);
    steps_[i] = grown + flipped * (shorter > rule.least_step ? shorter : rule.least_step) + (1 - same - flipped) * old;
    // After a change of sign, the old step against the new sign takes back the last move.
    w[i] -= sign * (grown + (1 - same) * old);
    signs_[i] = sign * (1 - flipped);
  }
}

void Adam::step(Vector w, ConstVector g, double rate) {
  const auto [mean_memory, square_memory, epsilon] = settings;
  mean_bias_ *= mean_memory;
  square_bias_ *= square_memory;
  const double root_correction = std::sqrt(1 - square_bias_);
  const double scale = rate * root_correction / (1 - mean_bias_), floor = epsilon * root_correction;

  constexpr size_t block = 256;
  double roots[block];
  for (size_t first = 0; first < w.size(); first += block) {
    const size_t count = std::min(block, w.size() - first);
    double *const mean = &mean_[first], *const square = &square_[first];
    for (size_t i = 0; i < count; ++i) {
      const double slope = g[first + i];
      mean[i] = flushed(mean_memory * mean[i] + (1 - mean_memory) * slope);
      square[i] = flushed(square_memory * square[i] + (1 - square_memory) * slope * slope);
    }
    apply(Function::sqrt, Matrix(roots, 1, count), ConstMatrix(square, 1, count));
    for (size_t i = 0; i < count; ++i) w[first + i] -= scale * mean[i] / (roots[i] + floor);
  }
}

} // namespace nodal
