// Cholesky through LAPACK. Our row-major lower triangle is its column-major upper one, so nothing is transposed.
#include "lib/linalg/cholesky.h"

#include "lib/linalg/threads.h"

#include <lapacke.h>

#include <algorithm>
#include <cmath>

namespace nodal {
namespace {

// A square matrix that fits in memory has a size that fits LAPACK's integers. LAPACK refuses a stride of 0.
lapack_int size_of(const ConstMatrix &a) { return static_cast<lapack_int>(a.rows); }
lapack_int stride_of(const ConstMatrix &a) { return static_cast<lapack_int>(std::max<size_t>(a.stride, 1)); }

} // namespace

bool cholesky_factor(const Matrix &a) {
  const SerialBlas serial;
  if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', size_of(a), a.data, stride_of(a)) != 0) return false;
  // OpenBLAS lets NaN through. Any entry that is not finite reaches the diagonal of its row.
  for (size_t i = 0; i < a.rows; ++i) {
    if (!std::isfinite(a(i, i))) return false;
  }
  return true;
}

void cholesky_solve(const ConstMatrix &l, Vector x) {
  if (x.empty()) return;
  const SerialBlas serial;
  // For one right-hand side OpenBLAS's dtrtrs reads the triangle in place, where dpotrs would first repack it.
  for (const char transpose : {'T', 'N'}) {
    LAPACKE_dtrtrs_work(LAPACK_COL_MAJOR, 'U', transpose, 'N', size_of(l), 1, l.data, stride_of(l), x.data(),
                        size_of(l));
  }
}

void cholesky_inverse(const Matrix &l) {
  const SerialBlas serial;
  LAPACKE_dpotri_work(LAPACK_COL_MAJOR, 'U', size_of(l), l.data, stride_of(l));
  for (size_t i = 0; i < l.rows; ++i) {
    for (size_t j = 0; j < i; ++j) l(j, i) = l(i, j);
  }
}

void cholesky_invert_factor(const Matrix &l) {
  const SerialBlas serial;
  LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'U', 'N', size_of(l), l.data, stride_of(l));
  for (size_t i = 0; i < l.rows; ++i) std::fill(l.row(i).begin() + i + 1, l.row(i).end(), 0.0);
}

void cholesky_inverse_diagonal(Vector diagonal, const Matrix &l) {
  cholesky_invert_factor(l);
  std::fill(diagonal.begin(), diagonal.end(), 0.0);
  for (size_t i = 0; i < l.rows; ++i) {
    for (size_t j = 0; j <= i; ++j) diagonal[j] += l(i, j) * l(i, j);
  }
}

} // namespace nodal
