// Damped Newton steps: solve (B + λD) step = -g, and raise λ until the step leads down.
#pragma once

#include "lib/linalg/matrix.h"

#include <optional>
#include <vector>

namespace nodal {

// The policy for λ.
class Damping {
public:
  double lambda() const { return lambda_; }

  // Lowers λ, the more the nearer that the ratio of actual to predicted decrease is to 1.
  void accept(double gain_ratio);

  // Raises λ by 2, then 4, then 8 and so on, until a step is accepted.
  void reject();

  // For when no λ gave a step. The next attempt starts low, and so sweeps the whole range.
  void start_over();

private:
  double lambda_ = 1e-2, growth_ = 2;
};

// An objective near its current weights.
class DampedProblem {
public:
  // Writes B, the Hessian or a stand-in for it, to the lower triangle of b, which holds zeros on entry.
  virtual void curvature(const Matrix &b) = 0;

  // The value at the weights that the epoch began with, plus `step`.
  virtual double value_after(ConstVector step) = 0;

  // A problem whose B is the true Hessian may store the gradient at that point too, and return true. Steps then bend
  // to follow a curved valley, along which straight ones would have to be short.
  virtual bool gradient_after(ConstVector /*step*/, Vector /*gradient*/) { return false; }

protected:
  ~DampedProblem() = default;
};

// Allocates all its memory, two size² matrices, on construction.
class LevenbergMarquardt {
public:
  // What D is.
  enum class Scaling {
    uniform,    // a multiple of the identity: best for nets, where a weight with little effect must not run away
    per_weight, // follows B's diagonal, for parameters in unrelated units
  };
  LevenbergMarquardt(size_t size, Scaling scaling);

  // Tries a bounded number of steps from a point of the given value and gradient. Returns the value of the first that
  // is lower, which is the last tried. If there is none, the caller must put back the weights.
  std::optional<double> epoch(DampedProblem &problem, double value, ConstVector gradient);

  // The lower triangle holds the last epoch's B.
  ConstMatrix curvature() const { return curvature_; }

private:
  void update_scales();
  double damping(size_t i) const; // entry i of λD
  double damped_square(ConstVector step) const;
  bool factor(double damping_multiple);
  void bend_step(DampedProblem &problem, double slope);

  Scaling scaling_;
  Damping damping_;
  Buffer storage_;
  Matrix curvature_, factor_;
  std::vector<double> scales_, step_, correction_;
};

} // namespace nodal
