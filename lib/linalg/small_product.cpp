#include "lib/linalg/small_product.h"

#include "lib/linalg/product.h"
#include "lib/linalg/simd.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lib/linalg/small_product.cpp"
#include <hwy/foreach_target.h>

#include "lib/linalg/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {

// A block of sums takes three quarters of the registers.
constexpr size_t block_rows = 6;
constexpr size_t block_vectors = HWY_ARCH_X86 && lanes < 8 ? 2 : 4;
constexpr size_t dot_rows = 3;

enum class Term { product, squared_difference };

template <Term term> HWY_INLINE Vec accumulate(Vec a, Vec b, Vec sum) {
  if constexpr (term == Term::product)
    return hn::MulAdd(a, b, sum);
  else
    return hn::MulAdd(b - a, b - a, sum);
}

// `rows` rows from row i on, by `width` columns from column j on, in `vectors` vectors. The last vector moves back
// over its neighbour to end with the block, so only a block narrower than one vector needs partial loads.
template <Term term, size_t rows, size_t vectors, bool partial>
HWY_INLINE void row_block(const RowProduct &p, size_t i, size_t j, size_t width) {
  const size_t count = partial ? width : lanes, last = partial ? 0 : width - lanes;
  const auto place = [&](size_t v) { return v + 1 < vectors ? v * lanes : last; };
  double *const c = p.c + i * p.c_stride + j;
  const size_t c_stride = p.c_stride, a_row_stride = p.a_row_stride;

  Vec sums[rows][vectors];
  NODAL_UNROLL
  for (size_t r = 0; r < rows; r++) {
    const Vec start = p.bias ? splat(p.bias[i + r]) : zero();
    NODAL_UNROLL
    for (size_t v = 0; v < vectors; v++) sums[r][v] = start;
  }

  const double *a = p.a + i * a_row_stride, *b = p.b + j;
  for (size_t k = p.depth; k > 0; k--, a += p.a_depth_stride, b += p.b_stride) {
    Vec right[vectors];
    NODAL_UNROLL
    for (size_t v = 0; v < vectors; v++) right[v] = load_settled(b + place(v), count);
    NODAL_UNROLL
    for (size_t r = 0; r < rows; r++) {
      const Vec left = splat(a[r * a_row_stride]);
      NODAL_UNROLL
      for (size_t v = 0; v < vectors; v++) sums[r][v] = accumulate<term>(left, right[v], sums[r][v]);
    }
  }

  const bool adds = p.write == Write::add;
  NODAL_UNROLL
  for (size_t r = 0; r < rows; r++) {
    if (adds) {
      NODAL_UNROLL
      for (size_t v = 0; v < vectors; v++) sums[r][v] = sums[r][v] + load(c + r * c_stride + place(v), count);
    }
    NODAL_UNROLL
    for (size_t v = 0; v < vectors; v++) store(sums[r][v], c + r * c_stride + place(v), count);
  }
}

template <Term term, size_t vectors, bool partial = false>
HWY_NOINLINE void row_panel(const RowProduct &p, size_t j, size_t width) {
  size_t i = 0;
  // Two rows have too few sums to hide the latency, so eight are split evenly.
  for (; p.rows - i >= block_rows && p.rows - i != 8; i += block_rows)
    row_block<term, block_rows, vectors, partial>(p, i, j, width);
  for (; p.rows - i >= 4; i += 4) row_block<term, 4, vectors, partial>(p, i, j, width);
  if (p.rows - i >= 2) row_block<term, 2, vectors, partial>(p, i, j, width), i += 2;
  if (i < p.rows) row_block<term, 1, vectors, partial>(p, i, j, width);
}

template <Term term, size_t vectors = block_vectors>
HWY_INLINE void narrowest_panel(const RowProduct &p, size_t j, size_t width) {
  if constexpr (vectors == 1)
    width < lanes ? row_panel<term, 1, true>(p, j, width) : row_panel<term, 1>(p, j, width);
  else if (width > (vectors - 1) * lanes)
    row_panel<term, vectors>(p, j, width);
  else
    narrowest_panel<term, vectors - 1>(p, j, width);
}

template <Term term> HWY_INLINE void row_panels(const RowProduct &p) {
  constexpr size_t full = block_vectors * lanes;
  for (size_t j = 0, width; j < p.cols; j += width) {
    const size_t left = p.cols - j;
    width = left <= full ? left : left <= full + lanes ? full - lanes : full; // leaves no lone vector
    narrowest_panel<term>(p, j, width);
  }
}

// Lane j of the result is the total of sums[j].
template <size_t count> HWY_INLINE Vec totals(Vec (&sums)[count]) {
  size_t left = count;
  NODAL_UNROLL
  for (size_t done = 1; done < lanes; done *= 2) {
    NODAL_UNROLL
    for (size_t i = 0; i < (count + 1) / 2; i++) {
      if (2 * i >= left) break;
      const Vec low = sums[2 * i], high = sums[left > 1 ? 2 * i + 1 : 0];
      sums[i] = evens(low, high) + odds(low, high);
    }
    left = (left + 1) / 2;
  }
  return sums[0];
}

// `rows` rows from row i on, by `width` columns from column j on. Sums past the width repeat the last column.
template <Term term, size_t rows, size_t cols>
HWY_INLINE void dot_block(const DotProduct &p, size_t i, size_t j, size_t width) {
  const double *a[rows], *b[cols];
  Vec sums[rows][cols];
  NODAL_UNROLL
  for (size_t s = 0; s < cols; s++) b[s] = p.b + (j + (2 * s <= cols ? s : std::min(s, width - 1))) * p.b_stride;
  NODAL_UNROLL
  for (size_t r = 0; r < rows; r++) {
    a[r] = p.a + (i + r) * p.a_stride;
    NODAL_UNROLL
    for (size_t s = 0; s < cols; s++) sums[r][s] = zero();
  }

  for_each_vector(p.depth, [&](size_t k, size_t count) HWY_ATTR {
    Vec left[rows];
    NODAL_UNROLL
    for (size_t r = 0; r < rows; r++) left[r] = load(a[r] + k, count);
    NODAL_UNROLL
    for (size_t s = 0; s < cols; s++) {
      const Vec right = load_settled(b[s] + k, count);
      NODAL_UNROLL
      for (size_t r = 0; r < rows; r++) sums[r][s] = accumulate<term>(left[r], right, sums[r][s]);
    }
  });

  NODAL_UNROLL
  for (size_t r = 0; r < rows; r++) {
    double *const c = p.c + (i + r) * p.c_stride + j;
    Vec result = totals(sums[r]);
    if (p.bias) result = result + load_settled(p.bias + j, width);
    if (p.write == Write::add) result = result + load(c, width);
    store(result, c, width);
  }
}

// The last columns, at most `cols` of them, in the smallest block that holds them.
template <Term term, size_t rows, size_t cols> HWY_INLINE void last_dot_block(const DotProduct &p, size_t i, size_t j) {
  if constexpr (cols == 1)
    dot_block<term, rows, 1>(p, i, j, 1);
  else if (p.cols - j > cols / 2)
    dot_block<term, rows, cols>(p, i, j, p.cols - j);
  else
    last_dot_block<term, rows, cols / 2>(p, i, j);
}

template <Term term, size_t rows> HWY_INLINE void dot_blocks(const DotProduct &p, size_t i) {
  size_t j = 0;
  for (; j + lanes <= p.cols; j += lanes) dot_block<term, rows, lanes>(p, i, j, lanes);
  if (j < p.cols) last_dot_block<term, rows, lanes>(p, i, j);
}

template <Term term, size_t rows> HWY_NOINLINE HWY_FLATTEN void dot_panel(const DotProduct &p, size_t i) {
  dot_blocks<term, rows>(p, i);
}

HWY_FLATTEN void affine_vector(double *y, size_t rows, const double *x, size_t cols, const double *w, Write write) {
  dot_blocks<Term::product, 1>({y, x, w, w + rows * cols, 1, rows, cols, 0, 0, cols, write}, 0);
}

// Blocks take longer to set up than a product with one short vector takes in all, so that goes row by row.
HWY_INLINE void rows_or_panels(const RowProduct &p) {
  if (length(p) >= short_array || p.bias) return row_panels<Term::product>(p);
  const RowProduct q = p; // a copy, which the stores cannot alias
  for_each_vector(q.cols, [&](size_t j, size_t n) HWY_ATTR {
    const Vec first = load(q.b + j, n);
    for (size_t i = 0; i < q.rows; i++) {
      double *const c = q.c + i * q.c_stride + j;
      const double *const a = q.a + i * q.a_row_stride;
      Vec sum = hn::MulAdd(splat(*a), first, q.write == Write::add ? load(c, n) : zero());
      for (size_t k = 1; k < q.depth; k++)
        sum = hn::MulAdd(splat(a[k * q.a_depth_stride]), load_settled(q.b + k * q.b_stride + j, n), sum);
      store(sum, c, n);
    }
  });
}

HWY_FLATTEN void affine_vector_backward(double *dx, double *dw, const double *dy, const AffineOperands &of) {
  const double *const x = of.x, *const w = of.w;
  const size_t rows = of.rows, cols = of.cols;
  if (dx) rows_or_panels({dx, dy, w, nullptr, 1, cols, rows, 0, 0, 1, cols, of.write});
  if (!dw) return;
  rows_or_panels({dw, dy, x, nullptr, rows, cols, 1, cols, 1, 0, 0, Write::add});
  double *const bias = dw + rows * cols;
  for_each_vector(rows, [&](size_t j, size_t n) HWY_ATTR { store(load(bias + j, n) + load(dy + j, n), bias + j, n); });
}

HWY_FLATTEN void row_products(const RowProduct &p) { rows_or_panels(p); }
void row_distances(const RowProduct &p) { row_panels<Term::squared_difference>(p); }

void dot_products(const DotProduct &p) {
  size_t i = 0;
  for (; p.rows - i >= dot_rows && p.rows - i != 4; i += dot_rows) dot_panel<Term::product, dot_rows>(p, i);
  for (; p.rows - i >= 2; i += 2) dot_panel<Term::product, 2>(p, i);
  if (i < p.rows) dot_panel<Term::product, 1>(p, i);
}

void dot_distances(const DotProduct &p) {
  for (size_t i = 0; i < p.rows; i++) dot_panel<Term::squared_difference, 1>(p, i);
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {

HWY_EXPORT(row_products);
HWY_EXPORT(row_distances);
HWY_EXPORT(dot_products);
HWY_EXPORT(dot_distances);
HWY_EXPORT(affine_vector);
HWY_EXPORT(affine_vector_backward);

void multiply_vector_backward(double *dx, double *dw, const double *dy, const AffineOperands &operands) {
  NODAL_DISPATCH_SIZED(operands.cols, affine_vector_backward)(dx, dw, dy, operands);
}

void multiply_vector(double *y, size_t rows, const double *x, size_t cols, const double *w, Write write) {
  NODAL_DISPATCH_FOR(Vectors::short_arrays, affine_vector)(y, rows, x, cols, w, write);
}

void sum_products(const RowProduct &product) { NODAL_DISPATCH_SIZED(length(product), row_products)(product); }
void sum_products(const DotProduct &product) { NODAL_DISPATCH_SIZED(length(product), dot_products)(product); }
void sum_squared_differences(const RowProduct &product) {
  NODAL_DISPATCH_SIZED(length(product), row_distances)(product);
}
void sum_squared_differences(const DotProduct &product) {
  NODAL_DISPATCH_SIZED(length(product), dot_distances)(product);
}

} // namespace nodal
#endif
