// Linear least squares for several targets at once, over any number of rows, as accurate as QR makes it.
#pragma once

#include "lib/linalg/triangular_factor.h"

namespace nodal {

class LeastSquares {
public:
  LeastSquares(size_t unknowns, size_t targets);

  // Stacked, the parts have a row for each unknown, then a row for each target, and a column for each new row of
  // the problem. A target that is not finite leaves the row out for that target, and any other such value for all.
  // `weights`, unless empty, multiply the rows' squared errors, and lie between 0 and 1.
  void add(std::span<const ConstMatrix> parts, ConstVector weights = {});

  // Takes in the rows of another problem of the same shape.
  void merge(const LeastSquares &other);

  // Puts the solution for target k in row k of x: 0 if it has no rows. Where several fit about equally well,
  // columns with a root mean square above 1 are scaled down to that, singular values up to max(rows, columns) ε
  // times the largest count as 0, and the shortest solution in the scaled unknowns is taken.
  // Column j stands for copies[j] equal ones, and x gets the weight of each of those.
  void solve(const Matrix &x, ConstVector copies);

private:
  void add_row(ConstVector row, double weight);
  template <class Predicate> void split_groups(const Predicate &in_first_part);

  size_t unknowns_;
  TriangularFactor complete_; // the rows that have every target
  // The other rows. Targets share a group for as long as they have been missing from the same rows.
  std::vector<TriangularFactor> groups_;
  Buffer room_;
};

} // namespace nodal
