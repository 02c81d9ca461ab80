// Decompositions of dense matrices, on LAPACK. Any dimension may be 0.
// Each throws if a size is past LAPACK's 32-bit integers or an iteration fails, and then has written no result.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// a = u diag(values) vᵀ, largest value first. u has a's shape and may be a; `values` and the square v, which may be
// absent, have one entry for each column of a. Values and columns of u past the number of rows are 0.
// If a is not finite, every result is NaN.
void singular_decomposition(const Matrix &u, Vector values, const Matrix &v, const ConstMatrix &a);

// The eigenvalues of a symmetric matrix, largest first, and a unit eigenvector in each row of `vectors`, which may
// be a. Uses the lower triangle of a. If that is not finite, every result is NaN.
void symmetric_eigensystem(Vector values, const Matrix &vectors, const ConstMatrix &a);

// The size up to which a singular value or eigenvalue of an n × n matrix is taken for rounding error.
inline double noise_floor(size_t n, double largest) { return 16 * 0x1p-52 * static_cast<double>(n) * largest; }

// Replace a square matrix by its Moore-Penrose inverse, or by NaNs if it is not finite.
void pseudo_invert(const Matrix &a);
void pseudo_invert_symmetric(const Matrix &a);

// For each row b of `targets`, puts in that row of x the shortest vector that minimises |a x - b|. Singular values
// up to `cutoff` times the largest count as 0. Both inputs are finite.
void solve_least_norm(const Matrix &x, const ConstMatrix &a, const ConstMatrix &targets, double cutoff);

// The same, for a square a that is 0 below its diagonal.
void solve_triangular_least_norm(const Matrix &x, const ConstMatrix &a, const ConstMatrix &targets, double cutoff);

} // namespace nodal
