// The Gaussian approximation to the weights' posterior, and MacKay's evidence framework on it.
#pragma once

#include "lib/model/objective.h"

namespace nodal {

class Posterior {
public:
  // From the objective's curvature. Keeps its memory for the next time. False if that is not finite.
  [[nodiscard]] bool measure(Objective &objective, const ConstMatrix &curvature);

  // How many weights the data determine, rather than the penalties.
  double determined_weights() const;

  // Moves each group's decay towards the value that makes the data most probable. The objective has just been
  // evaluated on all its rows.
  void update_decay(Objective &objective) const;

  // The inverse of the curvature is rootᵀ root.
  ConstMatrix root() const { return root_; }

private:
  Buffer storage_;
  Matrix root_;
  std::vector<double> determined_; // from 0 to 1, for each weight
};

} // namespace nodal
