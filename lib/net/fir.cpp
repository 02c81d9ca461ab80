// The filter as one matrix product for each delay, over a window that slides along the patterns.
#include "lib/net/fir.h"

#include <utility>

namespace nodal {

FirKernel::FirKernel(size_t inputs, size_t delay)
    : TreeKernel({.ordered = true}), delay_(delay), window_(storage_.matrix(inputs, delay + 1)) {
  fill(window_, 0);
}

ConstMatrix FirKernel::stacked(Scratch &scratch) const {
  Matrix inputs = scratch.take(delay_ + 1, window_.rows);
  for (size_t i = 0; i < inputs.cols; i++)
    for (size_t d = 0; d < inputs.rows; d++) inputs(d, i) = window_(i, window_.cols - 1 - d);
  return inputs.reshaped(inputs.rows * inputs.cols, 1);
}

void FirKernel::forward(const Forward<Values> &operands) const {
  const auto &[x, x2, w, y, write, scratch] = operands;
  Matrix next = spare_.matrix(x.rows, delay_ + x.cols);
  if (delay_) copy(next.col_block(0, delay_), window_.col_block(stops_ ? 0 : window_.cols - delay_, delay_));
  copy(next.col_block(delay_, x.cols), x);
  std::swap(storage_, spare_);
  window_ = next;

  if (stacks(y)) return multiply(y, transposed(w.reshaped(w.rows / y.rows, y.rows)), stacked(scratch), Write::replace);
  size_t size = y.rows * x.rows;
  for (size_t d = 0; d <= delay_; d++)
    multiply(y, w.row_block(d * size, size).reshaped(y.rows, x.rows), delayed(d, x.cols),
             d ? Write::add : Write::replace);
}

void FirKernel::backward(const Backward<Values> &operands) const {
  const ConstMatrix &dy = operands.dy;
  size_t size = dy.rows * window_.rows;
  if (operands.dx) multiply(operands.dx, transposed(operands.w.reshaped(dy.rows, window_.rows)), dy, Write::replace);
  if (!operands.dw) return;
  if (stacks(dy)) return add_outer(operands.dw, stacked(operands.scratch), dy);
  for (size_t d = 0; d <= delay_; d++) add_outer(operands.dw.row_block(d * size, size), dy, delayed(d, dy.cols));
}

} // namespace nodal
