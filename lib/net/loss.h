// What training minimises, for one tile of outputs.
#pragma once

#include "lib/linalg/losses.h"
#include "lib/net/kernel.h"

namespace nodal {

struct Loss {
  using Custom = double (*)(double output, double target, double *slope, double *bend);

  ErrorFunction function = ErrorFunction::quadratic;
  Custom custom = nullptr; // a program's own, used instead
  bool softmax = false;    // instead: the cross-entropy of the softmax of each column, which counts as one pair
  bool nan_is_missing = true;

  // Under softmax, `bend` receives the probabilities times the pattern's weight, and a pattern with a missing
  // target is missing as a whole.
  LossSums evaluate(const LossOperands &operands, Scratch &scratch) const;

  // Column k of a square root of each pattern's Hessian by its outputs, less any negative curvature.
  void hessian_root(const Matrix &root, const ConstMatrix &bend, size_t k, Scratch &scratch) const;
};

// Each column of y becomes the softmax of that column of x, without overflow. y may be x.
void softmax(const Matrix &y, const ConstMatrix &x, Scratch &scratch);

} // namespace nodal
