// Decompositions of dense matrices. LAPACK is column-major, so it sees each of our matrices as its transpose.
#include "lib/linalg/decompositions.h"

#include "lib/base/error.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/product.h"
#include "lib/linalg/threads.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

// Keeps <complex> out; nothing here is complex.
#define lapack_complex_float void *
#define lapack_complex_double void *
#include <lapacke.h>

namespace nodal {
namespace {

// Checks a count that LAPACK is given, or works out for itself with no check of its own.
lapack_int lapack_size(size_t rows, size_t cols = 1) {
  if (cols && rows > std::numeric_limits<lapack_int>::max() / cols)
    fail(Fault::argument, "the matrix is too large for LAPACK's 32-bit sizes");
  return static_cast<lapack_int>(rows * cols);
}

// Calls routine(work, size) once to ask how much workspace it wants, and again with that much.
template <class Routine> void run_with_workspace(const char *name, const Routine &routine) {
  const SerialBlas serial;
  double wanted = 0;
  lapack_int status = routine(&wanted, -1);
  if (status == 0) {
    Buffer room;
    const Vector work = room.vector(static_cast<size_t>(wanted));
    status = routine(work.data(), lapack_size(work.size()));
  }
  if (status != 0) fail(Fault::numerical, "LAPACK's %s failed with status %d", name, static_cast<int>(status));
}

double sum_of_squares(const ConstMatrix &a) {
  double sum = 0;
  multiply_elements(Matrix(&sum, 1, 1), 1, a, a, Write::add);
  return sum;
}

// Replaces each value by its reciprocal, or by 0 if it is rounding error.
void invert_spectrum(Vector values) {
  const double floor = noise_floor(values.size(), std::max(std::abs(values.front()), std::abs(values.back())));
  for (double &value : values) value = std::abs(value) <= floor ? 0 : 1 / value;
}

// Solves by back-substitution, and returns whether it is certain that no singular value falls to the cut-off.
// The Frobenius norms of a and its inverse bound their ratio, at a twentieth of the cost of finding them.
bool substitute(const Matrix &x, const ConstMatrix &a, const ConstMatrix &targets, double cutoff) {
  lapack_size(a.rows, a.cols);
  lapack_size(x.rows, x.stride);
  const lapack_int n = lapack_size(a.rows);
  Buffer room;
  const Matrix inverse = room.matrix(a.rows, a.cols);
  copy(inverse, a);
  const SerialBlas serial;
  if (LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'L', 'N', n, inverse.data, n) != 0) return false;
  if (!(std::sqrt(sum_of_squares(a) * sum_of_squares(inverse)) * cutoff < 1)) return false;
  copy(x, targets);
  return LAPACKE_dtrtrs_work(LAPACK_COL_MAJOR, 'L', 'T', 'N', n, lapack_size(x.rows), a.data, lapack_size(a.stride),
                             x.data, lapack_size(x.stride)) == 0;
}

} // namespace

void singular_decomposition(const Matrix &u, Vector values, const Matrix &v, const ConstMatrix &a) {
  if (a.rows == 0 || a.cols == 0) return;
  const size_t rank = std::min(a.rows, a.cols), right_count = v ? a.cols : rank;
  const lapack_int m = lapack_size(a.rows), n = lapack_size(a.cols);
  lapack_size(std::max(a.rows, right_count), a.cols);
  lapack_size(rank, 4 * rank + 7); // the workspace

  Buffer rooms[4];
  const Matrix columns = rooms[0].matrix(a.cols, a.rows);
  if (!transpose(columns, a)) {
    for (const Matrix &result : {u, as_row(values), v})
      if (result) fill(result, NAN);
    return;
  }
  const Matrix left = rooms[1].matrix(rank, a.rows), right = rooms[2].matrix(a.cols, right_count);
  const Vector found = rooms[3].vector(rank);
  std::vector<lapack_int> integers(8 * rank);
  run_with_workspace("dgesdd", [&](double *work, lapack_int size) {
    return LAPACKE_dgesdd_work(LAPACK_COL_MAJOR, right_count > rank ? 'A' : 'S', m, n, columns.data, m, found.data(),
                               left.data, m, right.data, lapack_size(right_count), work, size, integers.data());
  });

  transpose(u.col_block(0, rank), left);
  if (rank < a.cols) fill(u.col_block(rank, a.cols - rank), 0);
  std::fill(std::copy(found.begin(), found.end(), values.begin()), values.end(), 0);
  if (v) copy(v, right);
}

void symmetric_eigensystem(Vector values, const Matrix &vectors, const ConstMatrix &a) {
  const size_t n = a.rows;
  if (n == 0) return;
  const lapack_int order = lapack_size(n);
  lapack_size(n, 2 * n + 7); // the workspace

  Buffer rooms[2];
  const Matrix system = rooms[0].matrix(n, n);
  bool finite = true;
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j <= i; j++) finite &= std::isfinite(system(j, i) = a(i, j));
  if (!finite) {
    fill(as_row(values), NAN);
    fill(vectors, NAN);
    return;
  }
  const Vector ascending = rooms[1].vector(n);
  std::vector<lapack_int> integers(5 * n + 3);
  run_with_workspace("dsyevd", [&](double *work, lapack_int size) {
    return LAPACKE_dsyevd_work(LAPACK_COL_MAJOR, 'V', 'L', order, system.data, order, ascending.data(), work, size,
                               integers.data(), lapack_size(integers.size()));
  });

  std::reverse_copy(ascending.begin(), ascending.end(), values.begin());
  for (size_t k = 0; k < n; k++) std::copy_n(&system(n - 1 - k, 0), n, &vectors(k, 0));
}

void pseudo_invert(const Matrix &a) {
  if (a.rows == 0) return;
  Buffer rooms[3];
  const Matrix u = rooms[0].matrix(a.rows, a.rows), v = rooms[1].matrix(a.rows, a.rows);
  const Vector values = rooms[2].vector(a.rows);
  singular_decomposition(u, values, v, a);
  invert_spectrum(values);
  multiply_elements(v, 1, v, as_row(values), Write::replace);
  multiply(a, v, transposed(u), Write::replace);
}

void pseudo_invert_symmetric(const Matrix &a) {
  if (a.rows == 0) return;
  Buffer rooms[3];
  const Matrix vectors = rooms[0].matrix(a.rows, a.rows), scaled = rooms[1].matrix(a.rows, a.rows);
  const Vector values = rooms[2].vector(a.rows);
  symmetric_eigensystem(values, vectors, a);
  invert_spectrum(values);
  multiply_elements(scaled, 1, vectors, as_column(values), Write::replace);
  multiply(a, transposed(vectors), scaled, Write::replace);
}

void solve_least_norm(const Matrix &x, const ConstMatrix &a, const ConstMatrix &targets, double cutoff) {
  if (x.rows == 0 || x.cols == 0) return;
  if (a.rows == 0) return fill(x, 0);
  const size_t rank = std::min(a.rows, a.cols), longer = std::max(a.rows, a.cols);
  const lapack_int m = lapack_size(a.rows), n = lapack_size(a.cols);
  lapack_size(longer + rank + 512, std::max(rank, x.rows) + 1); // both matrices, and the workspace

  Buffer rooms[3];
  const Matrix columns = rooms[0].matrix(a.cols, a.rows), sides = rooms[1].matrix(x.rows, longer);
  const Vector values = rooms[2].vector(rank);
  transpose(columns, a);
  fill(sides, 0);
  copy(sides.col_block(0, a.rows), targets);
  std::vector<lapack_int> integers(1);
  run_with_workspace("dgelsd", [&](double *work, lapack_int size) {
    if (size >= 0) integers.resize(integers[0]); // where the first call left the number that it wants
    lapack_int found_rank = 0;
    return LAPACKE_dgelsd_work(LAPACK_COL_MAJOR, m, n, lapack_size(x.rows), columns.data, m, sides.data,
                               lapack_size(longer), values.data(), cutoff, &found_rank, work, size, integers.data());
  });
  copy(x, sides.col_block(0, x.cols));
}

void solve_triangular_least_norm(const Matrix &x, const ConstMatrix &a, const ConstMatrix &targets, double cutoff) {
  if (x.rows == 0 || x.cols == 0) return;
  if (!substitute(x, a, targets, cutoff)) solve_least_norm(x, a, targets, cutoff);
}

} // namespace nodal
