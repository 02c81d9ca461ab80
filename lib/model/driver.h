// Runs trainers side by side, an iteration at a time, and decides when each stops.
#pragma once

#include "lib/model/random.h"
#include "lib/model/settings.h"
#include "lib/model/trainers.h"

#include <deque>

namespace nodal {

// One net in training.
struct Run {
  Run(const ModelState &state, const Member &member, const Samples &rows, const Samples &validation,
      Penalty elimination)
      : objective(state, member, rows, elimination), validation(validation) {}

  Objective objective;
  Samples validation; // may have no rows
  double validation_loss = NAN;
};

using Runs = std::deque<Run>;

// A stretch of training with fresh trainers.
struct Stage {
  size_t iterations;
  double tolerance = 0; // converged when ten iterations gain less than this share of the objective
  size_t patience = 0;  // iterations without a better validation loss; 0 neither stops nor restores the best weights
  double caution = 0;   // above 0 for Bayesian regularisation
};

class Driver {
public:
  // The settings are borrowed, and name a method.
  Driver(const FitSettings &settings, std::uint64_t seed) : settings_(settings), random_(seed) {}

  // Leaves each run with its final weights and their validation loss. Does nothing once the callback has said stop.
  void train(Runs &runs, const Stage &stage);

  const FitReport &report() const { return report_; } // the latest stage's reason, and the iterations of all
  bool cancelled() const { return report_.stop == Stop::callback; }

private:
  std::unique_ptr<Trainer> make_trainer(Objective &objective, const Stage &stage);

  const FitSettings &settings_;
  Random random_;
  FitReport report_;
};

} // namespace nodal
