// Part of a data set as the core's row source.
#pragma once

#include "capi/gnn/training/criterion.h"
#include "capi/gnn/training/dataset.h"
#include "lib/data/row_source.h"

namespace nodal::gnn {

// Views and random orders over a simple set in memory are read directly, and any other set through its callback.
// One of these serves one pass, and is cheap to make. It refuses weights and targets that the loss cannot use.
class PatternRows final : public RowSource {
public:
  // A pattern of weight 0 may be given inputs of 0, since 0 times NaN would spoil the gradient, unless the net
  // remembers its inputs.
  PatternRows(gnn_dataset &set, Range range, const ScaledLoss &loss, bool remembered);

  size_t size() const override { return range_.count; }
  size_t inputs() const override { return set_.n; }
  size_t targets() const override { return set_.m; }
  Rows fetch(size_t first, size_t count, Buffer &room) const override;
  bool concurrent() const override { return in_memory_; }

private:
  size_t row_in_memory(size_t k) const;
  Rows in_place(size_t first, size_t count) const;
  Rows gathered(size_t first, size_t count, Buffer &room) const;

  gnn_dataset &set_;
  Range range_;
  ScaledLoss loss_;
  bool remembered_;
  Rows memory_; // of the simple set at the bottom
  bool in_memory_ = false, shuffled_ = false;
};

} // namespace nodal::gnn
