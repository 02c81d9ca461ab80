// Sorts the rows of a least-squares problem among as few factors as its missing targets allow.
#include "lib/linalg/least_squares.h"

#include "lib/linalg/elementwise.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nodal {
namespace {

std::vector<size_t> numbers_below(size_t count) {
  std::vector<size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

bool finite(double value) { return std::isfinite(value); }

} // namespace

LeastSquares::LeastSquares(size_t unknowns, size_t targets)
    : unknowns_(unknowns), complete_(unknowns, numbers_below(targets)) {}

// Afterwards the targets of each group agree on the predicate.
template <class Predicate> void LeastSquares::split_groups(const Predicate &in_first_part) {
  if (groups_.empty()) groups_.emplace_back(unknowns_, complete_.targets());
  for (size_t g = groups_.size(); g-- > 0;) {
    const std::vector<size_t> &targets = groups_[g].targets();
    const size_t agreeing = std::count_if(targets.begin(), targets.end(), in_first_part);
    if (agreeing == 0 || agreeing == targets.size()) continue;
    std::vector<size_t> parts[2];
    for (const size_t target : targets) parts[in_first_part(target) ? 0 : 1].push_back(target);
    TriangularFactor first(unknowns_, std::move(parts[0])), second(unknowns_, std::move(parts[1]));
    first.merge(groups_[g]);
    second.merge(groups_[g]);
    groups_[g] = std::move(first);
    groups_.push_back(std::move(second));
  }
}

void LeastSquares::add_row(ConstVector row, double weight) {
  const ConstVector columns = row.first(unknowns_), targets = row.subspan(unknowns_);
  if (weight == 0 || !std::all_of(columns.begin(), columns.end(), finite)) return;
  const size_t present = std::count_if(targets.begin(), targets.end(), finite);
  if (present == 0) return;
  if (present == targets.size()) return complete_.add(row, weight);
  split_groups([&](size_t target) { return finite(targets[target]); });
  for (TriangularFactor &group : groups_)
    if (finite(targets[group.targets()[0]])) group.add(row, weight);
}

void LeastSquares::add(std::span<const ConstMatrix> parts, ConstVector weights) {
  const size_t first = weights.empty() ? complete_.add_while_tame(parts) : 0, count = parts[0].cols - first;
  if (count == 0) return;
  const Matrix rows = room_.matrix(count, unknowns_ + complete_.targets().size());
  size_t column = 0;
  for (const ConstMatrix &part : parts) {
    transpose(rows.col_block(column, part.rows), part.col_block(first, count));
    column += part.rows;
  }
  for (size_t i = 0; i < count; i++) add_row(rows.row(i), weights.empty() ? 1 : weights[i]);
}

void LeastSquares::merge(const LeastSquares &other) {
  complete_.merge(other.complete_);
  for (const TriangularFactor &theirs : other.groups_) {
    const auto is_theirs = [&](size_t target) {
      return std::binary_search(theirs.targets().begin(), theirs.targets().end(), target);
    };
    split_groups(is_theirs);
    for (TriangularFactor &group : groups_)
      if (is_theirs(group.targets()[0])) group.merge(theirs);
  }
}

void LeastSquares::solve(const Matrix &x, ConstVector copies) {
  if (groups_.empty()) return complete_.solve(x, copies);
  for (const TriangularFactor &group : groups_) {
    TriangularFactor whole(unknowns_, group.targets());
    whole.merge(complete_);
    whole.merge(group);
    whole.solve(x, copies);
  }
}

} // namespace nodal
