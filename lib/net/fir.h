// A tree kernel with a memory: finite impulse response filters over the patterns, in the order that they come.
#pragma once

#include "lib/net/tree_kernel.h"

namespace nodal {

// y(t) = sum of W_d x(t - d) for d from 0 to the delay, with W_0 first in w. Earlier inputs are constants, and 0
// before the first. A backward pass belongs to the latest forward pass.
class FirKernel final : public TreeKernel {
public:
  FirKernel(size_t inputs, size_t delay);

  void forward(const Forward<Values> &operands) const override;
  void backward(const Backward<Values> &operands) const override;

  // While time is stopped, a forward pass takes the place of the latest one instead of following it. Calls nest.
  void stop_time(bool stop) { stops_ += stop ? 1 : -1; }

private:
  ConstMatrix delayed(size_t d, size_t width) const { return window_.col_block(window_.cols - width - d, width); }

  // With one input or one output, w is a single matrix with a row for each delayed input. A lone pattern then takes
  // one product with the column of those inputs, instead of a tiny one for each delay.
  bool stacks(const ConstMatrix &y) const { return y.cols == 1 && (y.rows == 1 || window_.rows == 1); }
  ConstMatrix stacked(Scratch &scratch) const;

  size_t delay_;
  int stops_ = 0;
  mutable Buffer storage_, spare_;
  mutable Matrix window_; // the `delay_` patterns before the latest tile, and then that tile
};

} // namespace nodal
