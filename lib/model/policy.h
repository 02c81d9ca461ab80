// The choices that a caller leaves open, made from the size of the problem. The figures come from experiments on
// generated regression problems, and on rows held out from real training sets.
#pragma once

#include "lib/model/driver.h"

namespace nodal {

class Policy {
public:
  // Throws if the settings do not suit the problem.
  Policy(const ModelState &state, size_t rows, const FitSettings &settings);

  // The caller's settings, with a method, Adam's batch size and rate, and a decay if the rows cannot choose one.
  const FitSettings &settings() const { return settings_; }

  enum class Purpose {
    whole_fit,
    trial,        // of one strength of decay
    after_trials, // which have done most of the work
    after_a_cut,  // that is not the last
  };
  Stage stage(Purpose purpose) const;

  // How many nets try each decay, each with another fifth of the rows held out.
  size_t folds() const;

  // Whether a full curvature matrix costs no more than that many gradients, or is in use anyway.
  bool affords_curvature(double gradients) const;

private:
  double curvature_in_gradients() const;

  FitSettings settings_;
  double rows_, outputs_, weights_, caution_;
};

} // namespace nodal
