#include "lib/model/posterior.h"

#include "lib/linalg/cholesky.h"

#include <algorithm>
#include <numeric>

namespace nodal {
namespace {

double sum(ConstVector values) { return std::accumulate(values.begin(), values.end(), 0.0); }

} // namespace

bool Posterior::measure(Objective &objective, const ConstMatrix &curvature) {
  const size_t size = curvature.rows;
  root_ = storage_.matrix(size, size);
  // A ridge near rounding error keeps weights that nothing determines from spoiling the factorisation.
  double largest = 1e-100;
  for (size_t i = 0; i < size; i++) largest = std::max(largest, curvature(i, i));
  const double ridge = 1e-13 * largest;
  for (size_t i = 0; i < size; i++) {
    std::copy_n(&curvature(i, 0), i + 1, &root_(i, 0));
    root_(i, i) += ridge;
  }
  if (!cholesky_factor(root_)) return false;

  determined_.resize(size);
  cholesky_inverse_diagonal(determined_, root_);
  const std::vector<double> prior = objective.penalty_curvature();
  for (size_t i = 0; i < size; i++) determined_[i] = std::max(1 - (prior[i] + ridge) * determined_[i], 0.0);
  for (const size_t i : objective.pruned()) determined_[i] = root_(i, i) = 0;
  return true;
}

double Posterior::determined_weights() const { return sum(determined_); }

void Posterior::update_decay(Objective &objective) const {
  const LossSums &sums = objective.sums();
  const double noise = objective.softmax() ? 1 : sums.squares / std::max(sums.pairs - determined_weights(), 1.0);
  const auto rows = static_cast<double>(objective.rows().size());
  double all_determined = 0, all_squares = 0;
  for (const Objective::Group &group : objective.groups) {
    const ConstVector weights = group.extent.of(objective.weights());
    all_determined += sum(group.extent.of(determined_)), all_squares += dot(weights, weights);
  }
  if (!(all_determined > 0 && all_squares > 0)) return;
  const double pool = 1e9, jump = 10;
  for (Objective::Group &group : objective.groups) {
    const ConstVector weights = group.extent.of(objective.weights());
    const double variance =
        (dot(weights, weights) + pool * all_squares / all_determined) / (sum(group.extent.of(determined_)) + pool);
    const double old = group.decay.strength;
    group.decay.strength =
        std::clamp(std::clamp(1 * noise / (2 * rows * variance), old / jump, old * jump), 1e-20, 1e20);
  }
}

} // namespace nodal
