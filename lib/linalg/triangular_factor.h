// All that a least-squares problem needs to remember of its rows: the R of their QR factorisation.
#pragma once

#include "lib/linalg/matrix.h"

#include <vector>

namespace nodal {

// A row of the whole problem has a value for each unknown and then one for each target. A factor follows all of
// the unknowns and some of the targets. Its memory stops growing once it has more rows than unknowns.
class TriangularFactor {
public:
  TriangularFactor(size_t unknowns, std::vector<size_t> targets); // in ascending order

  const std::vector<size_t> &targets() const { return targets_; }
  bool empty() const { return count_ == 0; }

  // The values that the factor follows are finite, and 0 < weight <= 1.
  void add(ConstVector row, double weight);

  // The quick way to add rows of weight 1. Stacked, the parts have a row for each column that the factor follows,
  // and a column for each new row. Stops short of a value that is huge or not finite; returns the number added.
  size_t add_while_tame(std::span<const ConstMatrix> parts);

  // Takes in the rows of a factor that follows at least the same targets.
  void merge(const TriangularFactor &other);

  // Fills the rows of x that are numbered by targets(), as LeastSquares::solve describes.
  void solve(const Matrix &x, ConstVector copies);

private:
  size_t columns() const { return unknowns_ + targets_.size(); }
  Matrix make_room();
  void absorb_waiting(size_t first_column = 0);
  void shrink(size_t column);

  size_t unknowns_;
  std::vector<size_t> targets_;
  size_t stride_;
  std::vector<double> scales_; // what each column has been multiplied by: 1, unless it holds huge values
  bool shrunk_ = false;
  size_t count_ = 0;
  double total_weight_ = 0;

  // The rows so far are equivalent to r_, if present, on top of the first `waiting_` rows of queue_.
  Buffer r_room_, queue_room_;
  Matrix r_, queue_;
  size_t waiting_ = 0;
};

} // namespace nodal
