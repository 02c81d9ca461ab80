// Steps that need no line search: momentum, RPROP and Adam. w is the weights and g their gradient.
#pragma once

#include "lib/linalg/matrix.h"

#include <vector>

namespace nodal {

// velocity = momentum velocity - rate g. The step is to add that to the weights.
void accelerate(Vector velocity, ConstVector g, double rate, double momentum);

// Riedmiller and Braun's method of 1993, with their defaults. A weight whose gradient is 0 does not move.
class Rprop {
public:
  struct Settings {
    double first_step = 0.1, least_step = 1e-6, greatest_step = 50, growth = 1.2, shrinkage = 0.5;
  };
  Settings settings; // may change at any time; first_step is read at the first step after a restart

  explicit Rprop(size_t size) : steps_(size), signs_(size) {}
  void restart() { started_ = false; }
  void step(Vector w, ConstVector g);

private:
  std::vector<double> steps_;
  std::vector<double> signs_; // of the last gradient, or 0 after a move was taken back
  bool started_ = false;
};

// Kingma and Ba's method of 2015, with their defaults. A weight whose gradient has always been 0 does not move.
class Adam {
public:
  struct Settings {
    double mean_memory = 0.9, square_memory = 0.999, epsilon = 1e-8;
  };
  Settings settings;

  explicit Adam(size_t size) : mean_(size), square_(size) {}
  void step(Vector w, ConstVector g, double rate);

private:
  std::vector<double> mean_, square_;
  double mean_bias_ = 1, square_bias_ = 1; // the weight that the zero start still has in each average
};

} // namespace nodal
