// Symmetric positive definite systems, through a = l lᵀ. Only lower triangles are read. The size may be 0.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// Replaces the lower triangle of a by l. False, with that triangle spoilt, unless a is finite and positive definite.
[[nodiscard]] bool cholesky_factor(const Matrix &a);

// x = a⁻¹ x.
void cholesky_solve(const ConstMatrix &l, Vector x);

// Replaces l by a⁻¹, in both triangles.
void cholesky_inverse(const Matrix &l);

// Replaces l by l⁻¹, with zeros above the diagonal. Then xᵀ a⁻¹ x is the squared length of l⁻¹ x.
void cholesky_invert_factor(const Matrix &l);

// The diagonal of a⁻¹, at half the cost of the whole. Replaces l by l⁻¹, as above.
void cholesky_inverse_diagonal(Vector diagonal, const Matrix &l);

} // namespace nodal
