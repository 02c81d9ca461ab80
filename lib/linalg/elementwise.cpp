#include "lib/linalg/elementwise.h"

#include "lib/linalg/simd.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lib/linalg/elementwise.cpp"
#include <hwy/foreach_target.h>

#include "lib/linalg/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {

// A row of an operand: a value for each column, or one for all.
template <bool repeated> struct Row {
  const double *values;
  HWY_INLINE explicit Row(const double *values) : values(values) {}
  HWY_INLINE Vec operator()(size_t first, size_t count) const { return load(values + first, count); }
};
template <> struct Row<true> {
  Vec value;
  HWY_INLINE explicit Row(const double *values) : value(splat(*values)) {}
  HWY_INLINE Vec operator()(size_t, size_t) const { return value; }
};

template <class B> HWY_INLINE double sum_products(Row<false> a, B b, size_t size) {
  Vec sums[4] = {zero(), zero(), zero(), zero()};
  size_t first = 0;
  for (; first + 4 * lanes <= size; first += 4 * lanes) {
    NODAL_UNROLL
    for (size_t i = 0; i < 4; i++)
      sums[i] = hn::MulAdd(a(first + i * lanes, lanes), b(first + i * lanes, lanes), sums[i]);
  }
  for_each_vector(size - first, [&](size_t i, size_t n) HWY_ATTR {
    sums[0] = sums[0] + hn::IfThenElseZero(hn::FirstN(Tag(), n), a(first + i, n) * b(first + i, n));
  });
  return total((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

template <class A, class B> HWY_INLINE void multiply_row(double *out, Vec scale, A a, B b, size_t size, Write write) {
  if (write == Write::add)
    for_each_vector(size, [&](size_t j, size_t n)
                              HWY_ATTR { store(hn::MulAdd(a(j, n), b(j, n) * scale, load(out + j, n)), out + j, n); });
  else
    for_each_vector(size, [&](size_t j, size_t n) HWY_ATTR { store(a(j, n) * (b(j, n) * scale), out + j, n); });
}

// Without b, a is only scaled.
HWY_FLATTEN void multiply_arrays(double *c, double scale, const double *a, const double *b, size_t size, Write write) {
  if (b)
    multiply_row(c, splat(scale), Row<false>(a), Row<false>(b), size, write);
  else
    multiply_row(c, splat(1), Row<false>(a), Row<true>(&scale), size, write);
}

template <bool a_repeated, bool b_repeated>
HWY_FLATTEN void multiply_rows(const Matrix &c, double scale, const ConstMatrix &a, const ConstMatrix &b, Write write,
                               size_t rows, size_t cols) {
  const size_t a_step = a.rows == 1 ? 0 : a.stride, b_step = b.rows == 1 ? 0 : b.stride;
  const size_t c_step = c.rows == 1 ? 0 : c.stride;
  const bool sums_rows = c.rows == 1, sums_cols = c.cols != cols;
  const double *a_row = a.data, *b_row = b.data;
  double *out = c.data;
  for (size_t i = 0; i < rows; i++, a_row += a_step, b_row += b_step, out += c_step) {
    const Row<b_repeated> right(b_row);
    if (!a_repeated && sums_cols)
      *out = (write == Write::add ? *out : 0) + scale * sum_products(Row<false>(a_row), right, cols);
    else
      multiply_row(out, splat(scale), Row<a_repeated>(a_row), right, cols, write);
    if (sums_rows) write = Write::add;
  }
}

void broadcast(const Matrix &c, double scale, const ConstMatrix &a, const ConstMatrix &b, Write write, size_t rows,
               size_t cols) {
  if (a.cols == cols && b.cols == cols)
    multiply_rows<false, false>(c, scale, a, b, write, rows, cols);
  else if (a.cols == cols)
    multiply_rows<false, true>(c, scale, a, b, write, rows, cols);
  else if (b.cols == cols)
    multiply_rows<false, true>(c, scale, b, a, write, rows, cols);
  else
    multiply_rows<true, true>(c, scale, a, b, write, rows, cols);
}

HWY_FLATTEN void divide_rows(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b) {
  const auto divide = [](double *out, const double *in, auto divisor, size_t size) HWY_ATTR {
    for_each_vector(size, [&](size_t j, size_t n) HWY_ATTR { store(load(in + j, n) / divisor(j, n), out + j, n); });
  };
  if (c.stride == 1 && a.stride == 1) return divide(c.data, a.data, Row<true>(b.data), c.rows);
  for (size_t i = 0; i < c.rows; i++) divide(&c(i, 0), &a(i, 0), Row<false>(b.data), c.cols);
}

// Up to a square of vectors. Returns `within`, less the lanes that held a value past the limit.
HWY_INLINE Mask transpose_square(double *to, size_t to_stride, const double *from, size_t from_stride, size_t rows,
                                 size_t cols, Vec limit, Mask within) {
  Vec square[lanes];
  NODAL_UNROLL
  for (size_t i = 0; i < lanes; i++) {
    square[i] = i < rows ? load_settled(from + i * from_stride, cols) : zero();
    within = hn::And(within, hn::Abs(square[i]) < limit);
  }
  NODAL_UNROLL
  for (size_t done = 1; done < lanes; done *= 2) {
    Vec dealt[lanes];
    NODAL_UNROLL
    for (size_t i = 0; i < lanes / 2; i++) {
      dealt[i] = evens(square[2 * i], square[2 * i + 1]);
      dealt[lanes / 2 + i] = odds(square[2 * i], square[2 * i + 1]);
    }
    NODAL_UNROLL
    for (size_t i = 0; i < lanes; i++) square[i] = dealt[i];
  }
  NODAL_UNROLL
  for (size_t j = 0; j < lanes; j++)
    if (j < cols) store(square[j], to + j * to_stride, rows);
  return within;
}

// With up to three rows or columns, shuffling whole squares takes longer than moving each value.
HWY_INLINE bool transpose_thin(const Matrix &c, const ConstMatrix &a, double limit) {
  const bool wide = a.rows < a.cols;
  const size_t from_step = wide ? 1 : a.stride, to_step = wide ? c.stride : 1, length = std::max(a.rows, a.cols);
  bool within = true;
  for (size_t line = 0; line < std::min(a.rows, a.cols); line++) {
    const double *from = wide ? &a(line, 0) : &a(0, line);
    double *to = wide ? &c(0, line) : &c(line, 0);
#pragma GCC unroll 4
    for (size_t i = 0; i < length; i++) {
      const double value = from[i * from_step];
      to[i * to_step] = value;
      if (HWY_UNLIKELY(!(std::abs(value) < limit))) within = false;
    }
  }
  return within;
}

HWY_FLATTEN bool copy_within(double *to, const double *from, size_t size, double limit) {
  Mask within = hn::FirstN(Tag(), lanes);
  for_each_vector(size, [&](size_t j, size_t n) HWY_ATTR {
    const Vec values = load(from + j, n);
    within = hn::And(within, hn::Abs(values) < splat(limit));
    store(values, to + j, n);
  });
  return hn::AllTrue(Tag(), within);
}

HWY_FLATTEN bool transpose_matrix(const Matrix &result, const ConstMatrix &operand, double limit) {
  const Matrix c = result; // copies, which the stores below cannot alias
  const ConstMatrix a = operand;
  Mask within = hn::FirstN(Tag(), lanes);
  if ((a.rows == 1 && c.stride == 1) || (a.cols == 1 && a.stride == 1))
    return copy_within(c.data, a.data, a.rows * a.cols, limit);
  if (std::min(a.rows, a.cols) < 4) return transpose_thin(c, a, limit);
  for_each_vector(a.rows, [&](size_t i, size_t rows) HWY_ATTR {
    for_each_vector(a.cols, [&](size_t j, size_t cols) HWY_ATTR {
      within = transpose_square(&c(j, i), c.stride, &a(i, j), a.stride, rows, cols, splat(limit), within);
    });
  });
  return hn::AllTrue(Tag(), within);
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {
namespace {

HWY_EXPORT(multiply_arrays);
HWY_EXPORT(broadcast);
HWY_EXPORT(divide_rows);
HWY_EXPORT(copy_within);
HWY_EXPORT(transpose_matrix);

size_t extent(size_t a, size_t b, size_t c) { return a != 1 ? a : b != 1 ? b : c; }

[[gnu::noinline]] void multiply_any_shapes(const Matrix &c, double scale, const ConstMatrix &a, const ConstMatrix &b,
                                           Write write) {
  const size_t rows = extent(a.rows, b.rows, c.rows), cols = extent(a.cols, b.cols, c.cols), size = rows * cols;
  if (size == 0) {
    if (write == Write::replace && c.rows * c.cols > 0) fill(c, 0);
    return;
  }
  // One long row fills the lanes, however narrow the matrices are.
  const auto flattens = [&](const ConstMatrix &m) {
    return m.rows * m.cols == 1 || (m.rows * m.cols == size && m.contiguous());
  };
  const auto flat = [](const auto &m) { return m.reshaped(1, m.rows * m.cols); };
  if (rows > 1 && flattens(a) && flattens(b) && flattens(c))
    NODAL_DISPATCH_SIZED(size, broadcast)(flat(c), scale, flat(a), flat(b), write, 1, size);
  else
    NODAL_DISPATCH_SIZED(size, broadcast)(c, scale, a, b, write, rows, cols);
}

// The commonest case, and all that one pattern needs, goes without broadcasting.
bool same_array(const Matrix &c, const ConstMatrix &a) {
  return a.rows == c.rows && a.cols == c.cols && a.contiguous() && c.contiguous();
}

} // namespace

void multiply_elements(const Matrix &c, double scale, const ConstMatrix &a, const ConstMatrix &b, Write write) {
  const size_t size = c.rows * c.cols;
  if (same_array(c, a) && same_array(c, b))
    NODAL_DISPATCH_SIZED(size, multiply_arrays)(c.data, scale, a.data, b.data, size, write);
  else
    multiply_any_shapes(c, scale, a, b, write);
}

void scale_elements(const Matrix &c, double scale, const ConstMatrix &a, Write write) {
  const size_t size = c.rows * c.cols;
  if (same_array(c, a))
    NODAL_DISPATCH_SIZED(size, multiply_arrays)(c.data, scale, a.data, nullptr, size, write);
  else
    multiply_any_shapes(c, 1, a, ConstMatrix(&scale, 1, 1), write);
}

void divide_elements(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b) {
  NODAL_DISPATCH(divide_rows)(c, a, b);
}

bool copy_finite(double *to, const double *from, size_t size) {
  return NODAL_DISPATCH_SIZED(size, copy_within)(to, from, size, HUGE_VAL);
}

bool transpose(const Matrix &c, const ConstMatrix &a, double limit) {
  return NODAL_DISPATCH(transpose_matrix)(c, a, limit);
}

} // namespace nodal
#endif
