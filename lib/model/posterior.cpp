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
    for (size_t j = 0; j <= i; j++) root_(i, j) = curvature(i, j);
    root_(i, i) += ridge;
  }
  if (!cholesky_factor(root_)) return false;

  inverse_diagonal_.resize(size), determined_.resize(size);
  cholesky_inverse_diagonal(inverse_diagonal_, root_);
  const std::vector<double> prior = objective.penalty_curvature();
  for (size_t i = 0; i < size; i++) determined_[i] = std::max(1 - (prior[i] + ridge) * inverse_diagonal_[i], 0.0);
  for (const size_t i : objective.pruned()) determined_[i] = root_(i, i) = 0;
  return true;
}

bool Posterior::measure(Objective &objective) {
  const Matrix curvature = storage_.matrix(objective.weights().size(), objective.weights().size());
  objective.curvature(curvature);
  return measure(objective, curvature);
}

double Posterior::determined_weights() const { return sum(determined_); }

// The decay is the variance of the noise over that of the weights. A net that has fitted the noise hides it, and would
// settle at a decay that lets it go on doing so. The noise is therefore generalised cross-validation's estimate, with
// the degrees of freedom squared, and outputs whose errors agree count as one.
void Posterior::update_decay(Objective &objective, double caution) const {
  double determined = 0, squares = 0;
  for (const Objective::Group &group : objective.groups()) {
    const ConstVector weights = group.extent.of(objective.weights());
    determined += sum(group.extent.of(determined_)), squares += dot(weights, weights);
  }
  if (!(determined > 0 && squares > 0)) return;

  const LossSums &sums = objective.sums();
  const double independent = sums.pairs / objective.redundancy();
  const double unused = std::max(independent - determined_weights(), 1.0) / independent;
  const double noise = objective.softmax() ? 1 : sums.squares / independent / (unused * unused);
  const double wanted = caution * noise * determined / squares / (2 * static_cast<double>(objective.rows().size()));
  const double old = objective.decay();
  objective.set_decay(std::clamp(std::clamp(wanted, old / 10, old * 10), 1e-20, 1e20));
}

} // namespace nodal
