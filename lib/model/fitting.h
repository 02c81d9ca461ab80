// One call's work on a model: its scaled rows, its stages of training, and the measure of its uncertainty.
#pragma once

#include "lib/model/policy.h"

namespace nodal {

class Fitting {
public:
  // With `afresh`, scales the model to these rows and draws its weights. The state is borrowed.
  Fitting(ModelState &state, const Rows &rows, const FitSettings &settings, bool afresh);

  // Trains the members from their present weights, first choosing their decay if that is still open.
  void train(Policy::Purpose purpose = Policy::Purpose::whole_fit);

  // Works out what predictive deviations need, after the last training.
  FitReport finish();

  bool cancelled() const { return driver_.cancelled(); }
  const Policy &policy() const { return policy_; }
  Objective &objective(size_t member) { return runs_[member].objective; } // as the latest training left it

private:
  Samples prepare_rows(const Rows &given, const FitSettings &settings, bool afresh);
  void draw_weights();
  void choose_decay();
  double twice_rows() const { return 2 * static_cast<double>(rows_.size()); }

  ModelState &state_;
  Random random_;
  Buffer storage_, validation_storage_;
  std::vector<size_t> usable_, usable_for_validation_;
  Samples validation_, rows_;
  Policy policy_;
  Driver driver_;
  Runs runs_;
  std::optional<double> unseen_loss_; // of the rows that the choice of decay held out
};

} // namespace nodal
