// The formulas of the tree kernels that repeat or merge slices.
#include "lib/net/slices.h"

#include "lib/net/loss.h"
#include "lib/net/transforms.h"

#include <algorithm>

namespace nodal {
namespace {

// Slices first to first + count - 1.
struct Run {
  size_t first, count;

  template <class M> M of(const M &column) const { return column.row_block(first, count); }
};

// Calls body(slices, part, run) to cover every slice of `whole` with the matching rows of `part`. With `together`, the
// full slices may come in one call, each flattened to a row, so that narrow ones cost no call each. Broadcasting makes
// one formula serve both forms.
template <class Whole, class Part, class Body>
void for_slices(const Whole &whole, const Part &part, const Body &body, bool together = true) {
  size_t slice = 0, full = whole.rows / part.rows, flat = part.rows * part.cols;
  if (together && full > 1 && (part.rows == 1 || (whole.contiguous() && part.contiguous()))) {
    body(part.rows == 1 ? whole : whole.reshaped(full, flat), part.reshaped(1, flat), Run{0, full});
    slice = full;
  }
  for (; slice * part.rows < whole.rows; slice++) {
    size_t rows = std::min(part.rows, whole.rows - slice * part.rows);
    body(whole.row_block(slice * part.rows, rows), part.row_block(0, rows), Run{slice, 1});
  }
}

void spread(const Matrix &whole, double scale, const ConstMatrix &part) {
  for_slices(whole, part, [&](Matrix to, ConstMatrix from, Run) { scale_elements(to, scale, from, Write::replace); });
}

void collect(const Matrix &part, double scale, const ConstMatrix &whole) {
  fill(part, 0);
  for_slices(whole, part, [&](ConstMatrix from, Matrix to, Run) { add(to, from, scale); });
}

struct Divergence final : TreeKernel {
  void forward(const Forward<Values> &op) const override { spread(op.y, 1, op.x); }

  void backward(const Backward<Values> &op) const override {
    if (op.dx) collect(op.dx, 1, op.dy);
  }
};

struct Convergence final : TreeKernel {
  void forward(const Forward<Values> &op) const override {
    collect(op.y, 1.0 / slice_count(op.x.rows, op.y.rows), op.x);
  }

  void backward(const Backward<Values> &op) const override {
    if (op.dx) spread(op.dx, 1.0 / slice_count(op.x.rows, op.dy.rows), op.dy);
  }
};

struct Committee final : TreeKernel {
  static Matrix shares_of(const ConstMatrix &w, Scratch &scratch) {
    Matrix shares = scratch.take(w.rows, 1);
    softmax(shares, w, scratch);
    return shares;
  }

  void forward(const Forward<Values> &op) const override {
    Matrix shares = shares_of(op.w, op.scratch);
    fill(op.y, 0);
    for_slices(op.x, op.y,
               [&](ConstMatrix x, Matrix y, Run run) { multiply_elements(y, 1, run.of(shares), x, Write::add); });
  }

  void backward(const Backward<Values> &op) const override {
    Matrix shares = shares_of(op.w, op.scratch);
    if (op.dx)
      for_slices(op.dx, op.dy, [&](Matrix dx, ConstMatrix dy, Run run) {
        multiply_elements(dx, 1, run.of(shares), dy, Write::replace);
      });
    if (!op.dw) return;

    Matrix slopes = op.scratch.take(op.dw.rows, op.dw.cols);
    auto by_share = [&](ConstMatrix x, ConstMatrix dy, Run run) {
      multiply_elements(run.of(slopes), 1, x, dy, Write::replace);
    };
    for_slices(op.x, op.dy, by_share, op.dw.cols == 1); // flattening would mix the patterns
    softmax_backward(slopes, shares, slopes, op.scratch);
    add(op.dw, slopes);
  }
};

constexpr Divergence divergence;
constexpr Convergence convergence;
constexpr Committee committee;

} // namespace

const Kernel &divergence_kernel() { return divergence; }
const Kernel &convergence_kernel() { return convergence; }
const Kernel &committee_kernel() { return committee; }

} // namespace nodal
