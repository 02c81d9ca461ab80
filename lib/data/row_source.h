// Where patterns come from. Every consumer of data reads through this, a block at a time.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// Patterns, one a row.
struct Rows {
  ConstMatrix x{}, targets{};
  ConstMatrix weights{}; // one column; absent if all are 1

  size_t size() const { return x.rows; }
  Rows block(size_t first, size_t count) const {
    return {x.row_block(first, count), targets.row_block(first, count), weights.row_block(first, count)};
  }
};

class RowSource {
public:
  virtual ~RowSource() = default;

  virtual size_t size() const = 0;
  virtual size_t inputs() const = 0;
  virtual size_t targets() const = 0;

  // Patterns first to first + count - 1: in place if they lie in memory as a matrix, otherwise copied to `room`.
  // Throws if one cannot be had.
  virtual Rows fetch(size_t first, size_t count, Buffer &room) const = 0;

  // Whether any thread may fetch, in any order. If not, fetching may run a program's own code: a pass over the
  // source then fetches on the calling thread, each pattern once, in order.
  virtual bool concurrent() const = 0;
};

class MemoryRows final : public RowSource {
public:
  explicit MemoryRows(const Rows &rows) : rows_(rows) {}

  size_t size() const override { return rows_.size(); }
  size_t inputs() const override { return rows_.x.cols; }
  size_t targets() const override { return rows_.targets.cols; }
  Rows fetch(size_t first, size_t count, Buffer &) const override { return rows_.block(first, count); }
  bool concurrent() const override { return true; }

private:
  Rows rows_;
};

} // namespace nodal
