// Queues the rows of a least-squares problem, folds them into a triangle a block at a time, and solves it.
#include "lib/linalg/triangular_factor.h"

#include "lib/linalg/decompositions.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/householder.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace nodal {
namespace {

constexpr size_t block_rows = 128; // so that the columns that a reflection is working on stay in the first cache
constexpr double shrink_factor = 0x1p-600;
static_assert(0x1p1023 * shrink_factor < absorb_limit / 2);

size_t round_up(size_t size, size_t multiple) { return (size + multiple - 1) / multiple * multiple; }

void clear(const Matrix &rows) { std::memset(rows.data, 0, rows.rows * rows.stride * sizeof(double)); }

} // namespace

// The stride is an odd number of cache lines, or the rows of a block would fall in a few sets of the cache.
TriangularFactor::TriangularFactor(size_t unknowns, std::vector<size_t> targets)
    : unknowns_(unknowns), targets_(std::move(targets)),
      stride_(round_up(columns(), absorb_column_multiple) | absorb_column_multiple), scales_(columns(), 1) {}

// Returns the free rows of the queue, at least one, with 0 in their padding. While there are fewer rows than
// unknowns they are smaller than their triangle, and simply kept.
Matrix TriangularFactor::make_room() {
  if (waiting_ == queue_.rows && waiting_ && (r_ || waiting_ >= unknowns_)) absorb_waiting();
  if (waiting_ == queue_.rows) {
    Buffer room;
    const Matrix longer = room.matrix(std::max(2 * waiting_, block_rows), stride_);
    clear(longer);
    std::copy_n(queue_.data, waiting_ * stride_, longer.data);
    queue_room_ = std::move(room);
    queue_ = longer;
  }
  return queue_.row_block(waiting_, queue_.rows - waiting_);
}

void TriangularFactor::absorb_waiting(size_t first_column) {
  if (!r_) clear(r_ = r_room_.matrix(unknowns_, stride_));
  const size_t width = round_up(columns(), absorb_column_multiple), height = round_up(waiting_, absorb_row_multiple);
  if (height > waiting_) clear(queue_.row_block(waiting_, height - waiting_));
  for (size_t first = 0; first < height; first += block_rows)
    absorb_rows(r_.col_block(0, width), queue_.row_block(first, std::min(block_rows, height - first)), first_column);
  queue_.rows = std::min(queue_.rows, block_rows);
  waiting_ = 0;
}

// Reflections do not care about a column's scale, so long as it is the same throughout.
void TriangularFactor::shrink(size_t column) {
  for (const Matrix &rows : {r_, queue_.row_block(0, waiting_)})
    for (size_t i = 0; i < rows.rows; i++) rows(i, column) *= shrink_factor;
  scales_[column] = shrink_factor;
  shrunk_ = true;
}

void TriangularFactor::add(ConstVector row, double weight) {
  const Vector queued = make_room().row(0);
  const double root = std::sqrt(weight);
  for (size_t j = 0; j < columns(); j++) {
    const double value = root * row[j < unknowns_ ? j : unknowns_ + targets_[j - unknowns_]];
    if (std::abs(value * scales_[j]) >= absorb_limit) shrink(j);
    queued[j] = value * scales_[j];
  }
  waiting_++;
  count_++;
  total_weight_ += weight;
}

size_t TriangularFactor::add_while_tame(std::span<const ConstMatrix> parts) {
  size_t added = 0;
  while (!shrunk_ && added < parts[0].cols) {
    const Matrix room = make_room();
    const size_t count = std::min(room.rows, parts[0].cols - added);
    size_t column = 0;
    for (const ConstMatrix &part : parts) {
      const Matrix place = room.row_block(0, count).col_block(column, part.rows);
      if (!transpose(place, part.col_block(added, count), absorb_limit)) return added;
      column += part.rows;
    }
    added += count;
    waiting_ += count;
    count_ += count;
    total_weight_ += static_cast<double>(count);
  }
  return added;
}

void TriangularFactor::merge(const TriangularFactor &other) {
  std::vector<size_t> places(columns()); // of our columns among the other's
  std::vector<double> ratios(columns());
  for (size_t j = 0, place = 0; j < columns(); j++, place++) {
    while (j >= unknowns_ && other.targets_[place - unknowns_] != targets_[j - unknowns_]) place++;
    if (other.scales_[place] < scales_[j]) shrink(j);
    places[j] = place;
    ratios[j] = scales_[j] / other.scales_[place];
  }
  const auto enqueue = [&](const ConstMatrix &rows, size_t first_column) {
    for (size_t i = 0; i < rows.rows; i++, waiting_++) {
      double *queued = make_room().data;
      for (size_t j = first_column; j < columns(); j++) queued[j] = rows(i, places[j]) * ratios[j];
    }
  };

  // A triangle goes in bands, each of which skips the columns in which it is 0.
  constexpr size_t band = block_rows / 2;
  if (other.r_) absorb_waiting();
  for (size_t first = 0; first < other.r_.rows; first += band) {
    enqueue(other.r_.row_block(first, std::min(band, unknowns_ - first)), first);
    absorb_waiting(first);
  }
  enqueue(other.queue_.row_block(0, other.waiting_), 0);
  count_ += other.count_;
  total_weight_ += other.total_weight_;
}

void TriangularFactor::solve(const Matrix &x, ConstVector copies) {
  if (r_ || waiting_ >= unknowns_) absorb_waiting();
  const ConstMatrix rows = r_ ? r_ : queue_.row_block(0, waiting_), left = rows.col_block(0, unknowns_);
  Buffer rooms[4];
  const Matrix scaled = rooms[0].matrix(rows.rows, unknowns_), sides = rooms[1].matrix(targets_.size(), rows.rows);
  const Matrix solutions = rooms[2].matrix(targets_.size(), unknowns_), gains = rooms[3].matrix(1, unknowns_);
  fill(solutions, 0);
  fill(gains, 0);

  if (!empty()) {
    // n equal columns that share their weight equally act as one that is sqrt(n) times as large.
    double all_copies = 0;
    multiply_elements(gains, 1, left, left, Write::replace);
    for (size_t j = 0; j < unknowns_; j++) {
      gains(0, j) = std::sqrt(copies[j]) / std::max(std::sqrt(gains(0, j)) / std::sqrt(total_weight_), scales_[j]);
      all_copies += copies[j];
    }
    multiply_elements(scaled, 1, left, gains, Write::replace);
    transpose(sides, rows.col_block(unknowns_, targets_.size()));
    const double cutoff = std::max(static_cast<double>(count_), all_copies) * 0x1p-52;
    (r_ ? solve_triangular_least_norm : solve_least_norm)(solutions, scaled, sides, cutoff);
  }
  for (size_t k = 0; k < targets_.size(); k++)
    for (size_t j = 0; j < unknowns_; j++)
      x(targets_[k], j) = solutions(k, j) * (gains(0, j) * scales_[j] / scales_[unknowns_ + k]) / copies[j];
}

} // namespace nodal
