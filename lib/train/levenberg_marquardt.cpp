// The damping policy, and one epoch of trials.
#include "lib/train/levenberg_marquardt.h"

#include "lib/linalg/cholesky.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace nodal {
namespace {

constexpr double least_lambda = 1e-18;
constexpr int most_trials = 20; // which raise λ by 2²¹⁰

} // namespace

// Nielsen's rule, but never raising λ.
void Damping::accept(double gain_ratio) {
  const double miss = 2 * gain_ratio - 1;
  lambda_ = std::max(lambda_ * std::clamp(1 - miss * miss * miss, 1.0 / 3, 0.95), least_lambda);
  growth_ = 2;
}

void Damping::reject() {
  lambda_ *= growth_;
  growth_ *= 2;
}

void Damping::start_over() {
  lambda_ = 1e-12;
  growth_ = 2;
}

LevenbergMarquardt::LevenbergMarquardt(size_t size, Scaling scaling) : scaling_(scaling), scales_(size), step_(size) {
  const Matrix both = storage_.matrix(2 * size, size);
  curvature_ = both.row_block(0, size);
  factor_ = both.row_block(size, size);
}

std::optional<double> LevenbergMarquardt::epoch(DampedProblem &problem, double value, ConstVector gradient) {
  std::fill_n(curvature_.data, curvature_.rows * curvature_.cols, 0.0);
  problem.curvature(curvature_);
  update_scales();

  for (int trial = 0; trial < most_trials; ++trial, damping_.reject()) {
    if (!solve(gradient)) continue;
    double predicted = 0; // the decrease of the quadratic model
    for (size_t i = 0; i < step_.size(); ++i) predicted += step_[i] * (damping(i) * step_[i] - gradient[i]) / 2;
    // More damping would only shrink a gain that is already lost in rounding.
    if (!(predicted > DBL_EPSILON / 4 * std::abs(value))) break;
    if (!std::isfinite(predicted)) continue;

    const double reached = problem.value_after(step_);
    if (std::isfinite(reached) && reached < value) {
      damping_.accept((value - reached) / predicted);
      return reached;
    }
  }
  damping_.start_over();
  return std::nullopt;
}

void LevenbergMarquardt::update_scales() {
  double largest = 0;
  for (size_t i = 0; i < scales_.size(); ++i) {
    // Where curvature is not finite, as at the edge of a domain, the damping alone shapes the step.
    for (double &entry : curvature_.row(i).first(i + 1)) entry = std::isfinite(entry) ? entry : 0;
    // A scale that fell as fast as the curvature would let its weight run off along a plateau.
    scales_[i] = std::max(scales_[i] / 2, std::abs(curvature_(i, i)));
    largest = std::max(largest, scales_[i]);
  }
  if (scaling_ == Scaling::uniform) std::fill(scales_.begin(), scales_.end(), largest);
}

double LevenbergMarquardt::damping(size_t i) const {
  return damping_.lambda() * (scales_[i] > 1e-280 ? scales_[i] : 1);
}

bool LevenbergMarquardt::solve(ConstVector gradient) {
  for (size_t i = 0; i < step_.size(); ++i) {
    std::copy_n(curvature_.row(i).begin(), i + 1, factor_.row(i).begin());
    factor_(i, i) += damping(i);
    step_[i] = -gradient[i];
  }
  if (!cholesky_factor(factor_)) return false;
  cholesky_solve(factor_, step_);
  return true;
}

} // namespace nodal
