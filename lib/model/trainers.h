// The three ways to lower an objective, an iteration at a time.
#pragma once

#include "lib/model/objective.h"

#include <memory>

namespace nodal {

class Trainer {
public:
  struct Step {
    double loss; // the mean over the rows, without the penalties
    double gain; // the share of its value that the objective lost; infinite if that says nothing about convergence
    bool stuck = false;
  };

  virtual ~Trainer() = default;

  // Nothing else may change the objective or its weights between steps.
  virtual Step step() = 0;
};

// Unless `caution` is 0, Bayesian regularisation moves the decay on from its present value: see Posterior.
std::unique_ptr<Trainer> levenberg_marquardt_trainer(Objective &objective, double caution);

std::unique_ptr<Trainer> lbfgs_trainer(Objective &objective);

// A step is a pass over the rows. The rate falls to 0 in the course of `epochs`.
struct AdamPlan {
  size_t batch_size, epochs;
  double rate;
  std::uint64_t seed;
};
std::unique_ptr<Trainer> adam_trainer(Objective &objective, const AdamPlan &plan);

} // namespace nodal
