// Error functions of one output and its target, summed over a matrix.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// With r = y - t:
enum class ErrorFunction {
  quadratic,               // r²/2
  log_cosh,                // ln cosh r
  huber,                   // r²/2 within ±1, |r| - 1/2 beyond
  cross_entropy,           // -t ln y - (1-t) ln(1-y), with t limited to [0, 1] and y moved inside (0, 1)
  symmetric_cross_entropy, // the same, for values from -1 to 1
  floored_cross_entropy,   // unlimited, but each logarithm follows its tangent below cross_entropy_floor
  relative_quadratic,      // (r/t)²/2
};

inline constexpr double cross_entropy_floor = 1e-4;

// Sums over the pairs that count, each times its pattern's weight.
struct LossSums {
  double error = 0, squares = 0, pairs = 0; // of the error function, of r², and of 1

  LossSums &operator+=(const LossSums &other) {
    error += other.error, squares += other.squares, pairs += other.pairs;
    return *this;
  }
};

// A column is a pattern. All but y and targets may be absent.
struct LossOperands {
  ConstMatrix y, targets;
  ConstMatrix weights{};  // one row
  Matrix slope{}, bend{}; // receive the weighted first and second derivatives by y
};

// With nan_is_missing, a pair whose target is NaN does not count, and its derivatives are 0.
LossSums sum_losses(ErrorFunction function, bool nan_is_missing, const LossOperands &operands);

} // namespace nodal
