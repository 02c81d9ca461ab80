// The search for each point's nearest centre.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// Puts in nearest[p] the number of the row of `centres` that is closest to column p of `points`, the first in a tie.
// Unless `expected` is empty, stops at the first point for which it holds another number. Returns that point, or
// the number of points. The numbers are held as doubles, which share the lanes of the distances.
size_t find_nearest(Vector nearest, const ConstMatrix &centres, const ConstMatrix &points, ConstVector expected = {});

} // namespace nodal
