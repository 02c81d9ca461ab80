// One call's work on a model: its scaled rows, the choices that the caller left open, and the stages of training.
#pragma once

#include "lib/model/driver.h"

namespace nodal {

class Fitting {
public:
  // With `afresh`, scales the model to these rows and draws its weights. The state is borrowed.
  Fitting(ModelState &state, const Rows &rows, const FitSettings &settings, bool afresh);

  // Trains the members from their present weights, for a share of the usual effort. The first call chooses the decay.
  void train(double effort = 1, std::optional<Penalty> elimination = {});

  // Works out what predictive deviations need, after the last training.
  FitReport finish();

  bool cancelled() const { return driver_.cancelled(); }
  const Rows &rows() const { return rows_; }
  Runs &runs() { return runs_; }

private:
  void prepare_rows(const Rows &given, bool afresh);
  void draw_weights();
  void settle_choices();
  Stage stage(double effort) const;
  double search_decay(const Penalty &elimination);

  ModelState &state_;
  FitSettings settings_;
  Random random_;
  Driver driver_;
  Buffer storage_, validation_storage_;
  Rows rows_, validation_;
  Runs runs_;
  std::optional<double> unseen_loss_; // of rows that the search for a decay held out
};

} // namespace nodal
