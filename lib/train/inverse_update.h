// Keeps the inverse of a sum of outer products up to date.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// From the inverse of a symmetric positive definite B to that of B + rowsᵀ rows, by Sherman and Morrison's formula.
void update_inverse(const Matrix &inverse, const ConstMatrix &rows);

} // namespace nodal
