// Blocked Householder reflections, one vector's width of columns at a time.
//
// This is LAPACK's dtpqrt turned on its side: with vectors along the rows, one sweep gives a column's norm and all
// its inner products with no horizontal sum, and a block's update stays in registers between its two products.
#include "lib/linalg/householder.h"

#include "lib/linalg/simd.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lib/linalg/householder.cpp"
#include <hwy/foreach_target.h>

#include "lib/linalg/vectors-inl.h"

#define UNROLLED(i, count) NODAL_UNROLL for (size_t i = 0; (i) < (count); (i)++)

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {

static_assert(absorb_column_multiple % lanes == 0);

// Reflection j is I - gain[j] v vᵀ, where v is head[j] in row j of r, on top of column j of `tails`.
struct Reflections {
  ConstMatrix tails;
  double head[lanes] = {}, gain[lanes] = {};
  double overlap[lanes][lanes] = {}; // inner products of the tails, below the diagonal
};

// Triangulates one vector's width of columns. What is left in `rows` are the tails.
Reflections factor_panel(const Matrix r, const Matrix rows) {
  Reflections made{rows};
  Vec step = zero();
  for (size_t j = 0; j < r.rows; j++) {
    // One sweep applies the previous reflection and multiplies column j with every column.
    const auto column = hn::IndicesFromVec(Tag(), hn::Set(hn::RebindToSigned<Tag>(), static_cast<int64_t>(j)));
    const size_t previous = j ? j - 1 : 0;
    Vec sums[absorb_row_multiple] = {zero(), zero(), zero(), zero()};
    for (size_t i = 0; i < rows.rows; i += absorb_row_multiple) {
      UNROLLED(k, absorb_row_multiple) {
        double *row = &rows(i + k, 0);
        const Vec values = hn::NegMulAdd(splat(row[previous]), step, load(row));
        store(values, row);
        sums[k] = hn::MulAdd(hn::TableLookupLanes(values, column), values, sums[k]);
      }
    }
    const Vec products = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    store(products, made.overlap[j]);

    step = zero();
    const double tail_squared = made.overlap[j][j], diagonal = r(j, j);
    if (tail_squared < 1 / (absorb_limit * absorb_limit)) continue;
    const double length = std::copysign(std::sqrt(diagonal * diagonal + tail_squared), diagonal);
    made.head[j] = diagonal + length;
    made.gain[j] = 1 / (length * made.head[j]);
    const Vec head = splat(made.head[j]), top = load(&r(j, 0));
    step = hn::IfThenZeroElse(hn::FirstN(Tag(), j + 1), splat(made.gain[j]) * hn::MulAdd(head, top, products));
    store(hn::NegMulAdd(head, step, top), &r(j, 0));
    r(j, j) = -length;
  }
  return made;
}

// Applies a panel's reflections to the first few vectors of columns of [r; rows].
template <size_t vectors> void reflect(const Reflections &by, const Matrix r, const Matrix rows) {
  const ConstMatrix tails = by.tails;
  Vec steps[lanes][vectors], values[vectors];
  UNROLLED(j, lanes) UNROLLED(c, vectors) steps[j][c] = zero();
  for (size_t i = 0; i < rows.rows; i++) {
    UNROLLED(c, vectors) values[c] = load(&rows(i, c * lanes));
    UNROLLED(j, lanes) UNROLLED(c, vectors) steps[j][c] = hn::MulAdd(splat(tails(i, j)), values[c], steps[j][c]);
  }

  // Each reflection acts on what the earlier ones leave.
  UNROLLED(j, lanes) UNROLLED(c, vectors) {
    Vec &step = steps[j][c];
    if (j >= r.rows) {
      step = zero();
      continue;
    }
    const Vec head = splat(by.head[j]), top = load(&r(j, c * lanes));
    UNROLLED(k, j) step = hn::NegMulAdd(splat(by.overlap[j][k]), steps[k][c], step);
    step = splat(by.gain[j]) * hn::MulAdd(head, top, step);
    store(hn::NegMulAdd(head, step, top), &r(j, c * lanes));
  }
  if (r.rows < lanes) return; // the last panel: what remains of the rows is not needed

  for (size_t i = 0; i < rows.rows; i++) {
    UNROLLED(c, vectors) values[c] = load(&rows(i, c * lanes));
    UNROLLED(j, lanes) UNROLLED(c, vectors) values[c] = hn::NegMulAdd(splat(tails(i, j)), steps[j][c], values[c]);
    UNROLLED(c, vectors) store(values[c], &rows(i, c * lanes));
  }
}

void absorb(const Matrix &r, const Matrix &rows, size_t first) {
  for (size_t panel = first; panel < r.rows; panel += lanes) {
    const Matrix top = r.row_block(panel, std::min(lanes, r.rows - panel));
    const Reflections made = factor_panel(top.col_block(panel, lanes), rows.col_block(panel, lanes));
    for (size_t column = panel + lanes; column < r.cols; column += 3 * lanes) {
      const size_t width = std::min(3 * lanes, r.cols - column);
      const auto apply = width == lanes ? reflect<1> : width == 2 * lanes ? reflect<2> : reflect<3>;
      apply(made, top.col_block(column, width), rows.col_block(column, width));
    }
  }
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {

HWY_EXPORT(absorb);

void absorb_rows(const Matrix &r, const Matrix &rows, size_t first) { NODAL_DISPATCH(absorb)(r, rows, first); }

} // namespace nodal
#endif
