// Recently used rows of a kernel matrix, all of one width, in a fixed amount of memory.
#pragma once

#include "lib/linalg/matrix.h"

#include <list>
#include <vector>

namespace nodal::svm {

class RowCache {
public:
  // Holds `capacity` values, or two full rows if that is more. Memory is touched only as rows arrive.
  RowCache(size_t points, size_t capacity);

  struct Lookup {
    Vector row; // outlasts the next lookup, but perhaps not the one after
    bool found; // if not, the caller must fill the row
  };
  Lookup lookup(size_t point);

  // Forgets the rows of some points, and keeps just the given columns, in rising order, of the others.
  void narrow(std::span<const size_t> dropped_points, std::span<const size_t> columns);

  // Forgets every row, and returns to the full width.
  void reset();

private:
  struct Entry {
    size_t point, slot;
  };
  Matrix slots_of_width(size_t width) const;

  Buffer storage_;
  Vector memory_;
  Matrix slots_;
  std::list<Entry> entries_;                         // the most recently used first; they fill the leading slots
  std::vector<std::list<Entry>::iterator> entry_of_; // by point; entries_.end() if it has no row
};

} // namespace nodal::svm
