// The kernel values among a set of points, computed when asked for and never stored whole.
#pragma once

#include "lib/svm/kernel.h"

#include <vector>

namespace nodal::svm {

// A stride that starts every row of this width on a cache line.
constexpr size_t whole_cache_lines(size_t width) { return (width + 7) / 8 * 8; }

// Moves values[from[p]] to values[p], for a permutation of the first from.size() places.
template <class T> void permute(T *values, std::span<const size_t> from) {
  const std::vector<T> before(values, values + from.size());
  for (size_t p = 0; p < from.size(); p++) values[p] = before[from[p]];
}

struct Term {
  size_t point;
  double weight;
};

// Rows are numbered as the points are. Columns can be reordered, so that those of interest come first.
// Every function that meets a value that is not finite throws.
class KernelMatrix {
public:
  // Borrows the points, one a row.
  KernelMatrix(const Kernel &kernel, const ConstMatrix &points);

  std::span<const size_t> order() const { return order_; } // the point in each column
  void reorder(std::span<const size_t> from);

  double diagonal(size_t point) const;

  // The leading columns of a point's row.
  void row(size_t point, Vector out) const;

  // Adds the weighted rows of the terms to out, which stands for the columns from `first` on.
  void add_rows(std::span<const Term> terms, size_t first, Vector out) const;

private:
  void fill(const Matrix &out, const ConstMatrix &centres, size_t first) const;
  size_t workers(size_t values) const;

  Kernel kernel_;
  ConstMatrix points_;
  std::vector<size_t> order_;
  Buffer storage_;
  Matrix features_; // the points as columns, in order; absent for a custom kernel
};

} // namespace nodal::svm
