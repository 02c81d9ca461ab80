// Chooses, by shape alone, between BLAS and the two kinds of vector kernel.
#include "lib/linalg/product.h"

#include "lib/linalg/elementwise.h"
#include "lib/linalg/simd.h"
#include "lib/linalg/small_product.h"
#include "lib/linalg/threads.h"

#include <algorithm>
#include <climits>

// The Fortran entry points, because libgnn programs link GSL's slow CBLAS, which would capture cblas_ calls.
extern "C" {
void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *, const double *,
            const int *, const double *, const int *, const double *, double *, const int *);
void dsyrk_(const char *, const char *, const int *, const int *, const double *, const double *, const int *,
            const double *, double *, const int *);
}

namespace nodal {
namespace {

// BLAS first copies its operands into its own order. Against wide vector kernels that pays only when every side is
// long, or when a panel of b outgrows the cache.
bool suits_blas(size_t rows, size_t cols, size_t depth) {
  const size_t side = std::min({rows, cols, depth});
  if (side < 16 || rows * cols * depth < 1 << 16) return false;
  return !simd_is_wide() || side >= 1024 || (side >= 64 && depth > 4096);
}

bool blas_accepts(const ConstMatrix &m) { return m.cols <= m.stride && std::max(m.rows, m.stride) <= INT_MAX; }

// Row-major c = a b is column-major cᵀ = bᵀ aᵀ.
bool multiplied_by_blas(const Matrix &c, const char *a_form, const ConstMatrix &a, const char *b_form,
                        const ConstMatrix &b, size_t depth, Write write) {
  if (!suits_blas(c.rows, c.cols, depth) || !blas_accepts(a) || !blas_accepts(b) || !blas_accepts(c)) return false;
  const int m = c.cols, n = c.rows, k = depth, lda = a.stride, ldb = b.stride, ldc = c.stride;
  const double one = 1, kept = write == Write::add;
  const SerialBlas serial;
  dgemm_(b_form, a_form, &m, &n, &k, &one, b.data, &ldb, a.data, &lda, &kept, c.data, &ldc);
  return true;
}

bool is_vector(const ConstMatrix &m) { return m.cols == 1 && m.contiguous(); }

RowProduct row_product(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b, Write write,
                       const double *bias = nullptr) {
  return {c.data, a.data, b.data, bias, c.rows, c.cols, a.cols, c.stride, a.stride, 1, b.stride, write};
}

// For a vector b, as the row cᵀ = bᵀ aᵀ.
DotProduct vector_product(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b, Write write,
                          const double *bias = nullptr) {
  return {c.data, b.data, a.data, bias, 1, c.rows, a.cols, 0, 0, a.stride, write};
}

// With enough rows in c, transposing b piece by piece costs less than adding up the lanes of every sum.
constexpr size_t piece_cols = 32, piece_depth = 160;

[[gnu::noinline]] void multiply_by_pieces(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b, Write write) {
  alignas(64) double room[piece_depth * piece_cols];
  for (size_t k = 0; k < a.cols; k += piece_depth, write = Write::add)
    for (size_t j = 0; j < c.cols; j += piece_cols) {
      const Matrix piece(room, std::min(piece_depth, a.cols - k), std::min(piece_cols, c.cols - j), piece_cols);
      transpose(piece, b.row_block(j, piece.cols).col_block(k, piece.rows));
      sum_products(row_product(c.col_block(j, piece.cols), a.col_block(k, piece.rows), piece, write));
    }
}

} // namespace

void multiply(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b, Write write, const double *bias) {
  if (is_vector(b) && is_vector(c)) return sum_products(vector_product(c, a, b, write, bias));
  if (!multiplied_by_blas(c, "N", a, "N", b, a.cols, write)) return sum_products(row_product(c, a, b, write, bias));
  if (bias) add(c, ConstMatrix(bias, c.rows, 1));
}

void multiply(const Matrix &c, const Transposed<ConstMatrix> &transposed_a, const ConstMatrix &b, Write write) {
  const ConstMatrix &a = transposed_a.matrix;
  if (is_vector(b) && is_vector(c))
    return sum_products(row_product(c.reshaped(1, c.rows), b.reshaped(1, b.rows), a, write));
  if (multiplied_by_blas(c, "T", a, "N", b, a.rows, write)) return;
  sum_products(
      RowProduct{c.data, a.data, b.data, nullptr, c.rows, c.cols, a.rows, c.stride, 1, a.stride, b.stride, write});
}

void multiply(const Matrix &c, const ConstMatrix &a, const Transposed<ConstMatrix> &transposed_b, Write write) {
  const ConstMatrix &b = transposed_b.matrix;
  if (is_vector(b)) return sum_products(row_product(c, a, b.reshaped(1, b.rows), write));
  if (multiplied_by_blas(c, "N", a, "T", b, a.cols, write)) return;
  if (c.rows >= 48 && c.cols >= 24 && a.cols > 0) return multiply_by_pieces(c, a, b, write);
  sum_products(
      DotProduct{c.data, a.data, b.data, nullptr, c.rows, c.cols, a.cols, c.stride, a.stride, b.stride, write});
}

void add_gram(const Matrix &c, const ConstMatrix &a) {
  if (suits_blas(c.rows, c.rows, a.cols) && blas_accepts(a) && blas_accepts(c)) {
    const int n = c.rows, k = a.cols, lda = a.stride, ldc = c.stride;
    const double one = 1;
    const SerialBlas serial;
    return dsyrk_("U", "T", &n, &k, &one, a.data, &lda, &one, c.data, &ldc);
  }
  for (size_t j = 0; j < c.rows; j += piece_cols) {
    const size_t cols = std::min(piece_cols, c.rows - j), rows = c.rows - j;
    multiply(c.row_block(j, rows).col_block(j, cols), a.row_block(j, rows), transposed(a.row_block(j, cols)),
             Write::add);
  }
}

void squared_distances(const Matrix &d, const ConstMatrix &centres, const ConstMatrix &x) {
  if (is_vector(x) && is_vector(d))
    sum_squared_differences(vector_product(d, centres, x, Write::replace));
  else
    sum_squared_differences(row_product(d, centres, x, Write::replace));
}

} // namespace nodal
