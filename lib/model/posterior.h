// The Gaussian approximation to the weights' posterior, and MacKay's evidence framework on it.
#pragma once

#include "lib/model/objective.h"

namespace nodal {

class Posterior {
public:
  // From the objective's curvature. Keeps its memory for the next time. False if that is not finite.
  [[nodiscard]] bool measure(Objective &objective, const ConstMatrix &curvature);

  // The same, at the objective's present weights.
  [[nodiscard]] bool measure(Objective &objective);

  // How many weights the data determine, rather than the penalties.
  double determined_weights() const;

  // Moves the decay towards `caution` times the value that makes the data most probable. The objective has just been
  // evaluated on all its rows.
  void update_decay(Objective &objective, double caution) const;

  // The inverse of the curvature is rootᵀ root.
  ConstMatrix root() const { return root_; }
  ConstVector inverse_diagonal() const { return inverse_diagonal_; }

private:
  Buffer storage_;
  Matrix root_;
  std::vector<double> inverse_diagonal_;
  std::vector<double> determined_; // from 0 to 1, for each weight
};

} // namespace nodal
