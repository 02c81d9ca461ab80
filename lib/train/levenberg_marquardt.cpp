// The damping policy, and one epoch of trials.
#include "lib/train/levenberg_marquardt.h"

#include "lib/linalg/cholesky.h"
#include "lib/linalg/elementwise.h"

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

LevenbergMarquardt::LevenbergMarquardt(size_t size, Scaling scaling)
    : scaling_(scaling), scales_(size), step_(size), correction_(size) {
  const Matrix both = storage_.matrix(2 * size, size);
  curvature_ = both.row_block(0, size);
  factor_ = both.row_block(size, size);
}

std::optional<double> LevenbergMarquardt::epoch(DampedProblem &problem, double value, ConstVector gradient) {
  std::fill_n(curvature_.data, curvature_.rows * curvature_.cols, 0.0);
  problem.curvature(curvature_);
  update_scales();

  for (int trial = 0; trial < most_trials; ++trial, damping_.reject()) {
    if (!factor(1)) continue;
    for (size_t i = 0; i < step_.size(); ++i) step_[i] = -gradient[i];
    cholesky_solve(factor_, step_);
    const double slope = dot(gradient, step_);
    const double predicted = (damped_square(step_) - slope) / 2; // the decrease of the quadratic model
    // More damping would only shrink a gain that is already lost in rounding.
    if (!(predicted > DBL_EPSILON / 4 * std::abs(value))) break;
    if (!std::isfinite(predicted)) continue;

    bend_step(problem, slope);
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

bool LevenbergMarquardt::factor(double damping_multiple) {
  for (size_t i = 0; i < step_.size(); ++i) {
    std::copy_n(curvature_.row(i).begin(), i + 1, factor_.row(i).begin());
    factor_(i, i) += damping_multiple * damping(i);
  }
  return cholesky_factor(factor_);
}

double LevenbergMarquardt::damped_square(ConstVector step) const {
  double sum = 0;
  for (size_t i = 0; i < step.size(); ++i) sum += damping(i) * step[i] * step[i];
  return sum;
}

// A straight step along a curved valley ends up its wall, where the Hessian would keep the next step short. Newton
// iterations with far more damping than the curvature along the step slide back down, and move little along it.
// On a quadratic they change nothing.
void LevenbergMarquardt::bend_step(DampedProblem &problem, double slope) {
  const double size = damped_square(step_);
  for (int round = 0; round < 2 && problem.gradient_after(step_, correction_); ++round) {
    if (round == 0 && !factor(1 - 1000 * slope / size)) return;
    for (size_t i = 0; i < step_.size(); ++i) correction_[i] += damping(i) * step_[i];
    cholesky_solve(factor_, correction_);
    if (!(damped_square(correction_) <= size / 4)) return;
    add(step_, correction_, -1);
  }
}

} // namespace nodal
