// Penalties on the size of weights. Each is a sum over the weights, so it may be taken in pieces.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

struct Penalty {
  enum class Kind {
    decay,       // strength Σ w²
    elimination, // strength Σ w² / (scale² + w²), right for weights and scales of any magnitude
  };
  Kind kind = Kind::decay;
  double strength = 0; // 0 turns the penalty off, even for weights that are not finite
  double scale = 1;    // positive

  static Penalty decay(double strength) { return {Kind::decay, strength}; }
  static Penalty elimination(double strength, double scale) { return {Kind::elimination, strength, scale}; }

  double value(ConstVector w) const;
  void add_gradient(Vector gradient, ConstVector w) const;

  // Adds slope over weight, for the diagonal of a curvature matrix. That is decay's true curvature. Elimination's is
  // negative beyond |w| = scale / √3, which can break a Cholesky factorisation; this one agrees with it at 0.
  void add_curvature(Vector diagonal, ConstVector w) const;
};

} // namespace nodal
