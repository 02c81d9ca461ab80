// Weights that make each hidden node a local basis function around its centre, a row of `centres`.
//
// A `spread` above 0 is every node's width. Otherwise a width follows the distance to the nearest centre at another
// place, times the magnitude of `spread` unless that is 0.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// For a Euclidean link: |x - centre|² / (2 width²).
void set_euclidean_basis(Vector weights, const ConstMatrix &centres, double spread);

// For a diagonal link: |x - centre|² / (√2 width²), where widths that follow distances are √2 times as large.
void set_diagonal_basis(Vector weights, const ConstMatrix &centres, double spread);

} // namespace nodal
