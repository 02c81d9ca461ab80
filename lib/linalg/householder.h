// The inner loop of a QR factorisation that takes its rows a block at a time.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// The shapes that absorb_rows() works in, and the magnitude that its values stay below, so that squares are finite.
inline constexpr size_t absorb_column_multiple = 8, absorb_row_multiple = 4;
inline constexpr double absorb_limit = 0x1p450;

// Replaces r by the top of Qᵀ [r; rows], for the orthogonal Q that makes the first r.rows columns of `rows` 0 and
// keeps r upper triangular. Destroys `rows`, whose columns before `first`, a column multiple, are taken as 0.
// Parts of a column smaller than 1 / absorb_limit may be dropped.
void absorb_rows(const Matrix &r, const Matrix &rows, size_t first);

} // namespace nodal
