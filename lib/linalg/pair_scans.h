// The scans of a solver that moves two coordinates at a time, one up and one down. Ties go to the lowest index.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// One-sided derivatives of a function with kinks and bounds: along coordinate p they are gradient[p] + rise[p] on
// the upper side and gradient[p] + fall[p] on the lower. At a bound, rise is +∞ or fall is -∞.
struct Slopes {
  Vector gradient;
  const double *rise, *fall;
};

// The function is stationary, for a fixed sum of the coordinates, when highest_fall ≤ lowest_rise.
struct Extremes {
  double lowest_rise, highest_fall;
  size_t lowest_rise_at;
};

Extremes find_extremes(const Slopes &slopes);

// The same, in one pass with gradient += scale_a a + scale_b b.
Extremes add_rows_and_find_extremes(const Slopes &slopes, double scale_a, const double *a, double scale_b,
                                    const double *b);

// The coordinate to lower while i rises for which a Newton step gains most, given row i and the diagonal of the
// Hessian. A curvature that is not positive counts as tiny. Returns 0 if none leads downhill.
size_t best_partner(const Slopes &slopes, size_t i, const double *row, const double *diagonal);

} // namespace nodal
