// k-means clustering, sequential and online.
#include "lib/data/kmeans.h"

#include "lib/base/error.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/nearest.h"
#include "lib/linalg/product.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace nodal {
namespace {

// Sets `order` to what the first steps of a Fisher-Yates shuffle make of 0, 1, 2 and so on.
void shuffle(std::vector<size_t> &order, size_t steps, DrawBelow draw) {
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = 0; i < steps; i++) std::swap(order[i], order[i + draw(order.size() - i)]);
}

double squared_distance(ConstVector a, ConstVector b) {
  double sum = 0;
  for (size_t c = 0; c < a.size(); c++) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum;
}

// The cluster of each point, with the centres kept at the clusters' means. An empty cluster's stays where it is.
class Partition {
public:
  Partition(const Matrix &centres, const ConstMatrix &points) : centres_(centres), points_(points) {
    const size_t k = centres.rows, d = centres.cols, width = std::min(points.rows, tile_width);
    const Vector all = room_.vector(points.rows + k * (2 * d + 1) + (d + 1) * width);
    homes_ = all.first(points.rows);
    tallies_ = Matrix(all.data() + points.rows, k, 2 * d + 1);
    tile_ = Matrix(all.last((d + 1) * width).data(), d + 1, width);
    fill(tallies_, 0);
  }

  void cut_evenly(std::span<const size_t> order) {
    for (size_t i = 0; i < order.size(); i++)
      homes_[order[i]] = static_cast<size_t>(uint64_t{i} * centres_.rows / order.size());
    take_means();
  }

  void join_nearest() {
    for (size_t first = 0; first < points_.rows; first += tile_width) {
      const ConstMatrix tile = load_tile(first);
      find_nearest(homes_.subspan(first, tile.cols), centres_, tile);
    }
    take_means();
  }

  // Returns whether any point moved. Most do not, so the search runs ahead, and starts again after each that does.
  bool make_pass() {
    bool changed = false;
    for (size_t first = 0; first < points_.rows; first += tile_width) {
      const ConstMatrix tile = load_tile(first);
      const Vector nearest = tile_.row(0), homes = homes_.subspan(first, tile.cols);
      for (size_t i = 0; i < tile.cols; i++) {
        i += find_nearest(nearest.subspan(i), centres_, tile.col_block(i, tile.cols - i), homes.subspan(i));
        if (i == tile.cols) break;
        take_mean(tally(first + i, -1));
        homes[i] = nearest[i];
        take_mean(tally(first + i, 1));
        changed = true;
      }
    }
    return changed;
  }

  double distortion() const {
    double sum = 0;
    for (size_t i = 0; i < points_.rows; i++) sum += squared_distance(points_.row(i), centres_.row(home(i)));
    return sum;
  }

private:
  static constexpr size_t tile_width = 120;

  size_t home(size_t point) const { return static_cast<int64_t>(homes_[point]); }

  ConstMatrix load_tile(size_t first) {
    const size_t count = std::min(tile_width, points_.rows - first);
    const Matrix tile = tile_.row_block(1, points_.cols).col_block(0, count);
    transpose(tile, points_.row_block(first, count));
    return tile;
  }

  // Adds a point to its cluster or takes it out, and returns the cluster. The sums keep their rounding errors, or an
  // outlier that passed through would take the other points' digits away with it.
  size_t tally(size_t point, double sign) {
    const size_t cluster = home(point), d = points_.cols;
    double *sums = &tallies_(cluster, 0), *errors = sums + d;
    for (size_t c = 0; c < d; c++) {
      const double sum = sums[c], term = sign * points_(point, c), total = sum + term, taken = total - sum;
      errors[c] += (sum - (total - taken)) + (term - taken);
      sums[c] = total;
    }
    tallies_(cluster, 2 * d) += sign;
    return cluster;
  }

  void take_mean(size_t cluster) {
    const size_t d = points_.cols;
    const double *sums = &tallies_(cluster, 0), *errors = sums + d, size = tallies_(cluster, 2 * d);
    if (size == 0) return;
    for (size_t c = 0; c < d; c++) centres_(cluster, c) = (sums[c] + errors[c]) / size;
  }

  void take_means() {
    for (size_t i = 0; i < points_.rows; i++) tally(i, 1);
    for (size_t j = 0; j < centres_.rows; j++) take_mean(j);
  }

  Matrix centres_;
  ConstMatrix points_;
  Buffer room_;
  Vector homes_;
  Matrix tallies_; // for each cluster: the sums of its coordinates, their errors, and its size
  Matrix tile_;    // a row for search results, then some points as columns
};

// The order of the points that the start is made from.
std::vector<size_t> starting_order(size_t centres, size_t points, ClusterStart start, DrawBelow draw) {
  std::vector<size_t> order(points);
  if (start == ClusterStart::random_points)
    shuffle(order, centres, draw);
  else
    shuffle(order, start == ClusterStart::random_partition ? points : 0, draw);
  return order;
}

void copy_points(const Matrix &centres, const ConstMatrix &points, std::span<const size_t> order) {
  for (size_t j = 0; j < centres.rows; j++) std::copy_n(&points(order[j], 0), points.cols, &centres(j, 0));
}

// Distances from one point at a time to all the centres, with the vector lanes along the longer of their dimensions.
class Rangefinder {
public:
  explicit Rangefinder(const ConstMatrix &centres) : centres_(centres) {
    const bool across = centres.rows > centres.cols && !tiny();
    const Matrix all = room_.matrix(across ? centres.cols + 1 : 1, centres.rows);
    squares_ = all.row(0);
    if (across) transpose(columns_ = all.row_block(1, centres.cols), centres);
  }

  void centre_moved(size_t j) {
    for (size_t c = 0; c < columns_.rows; c++) columns_(c, j) = centres_(j, c);
  }

  ConstVector squares(ConstVector point) {
    if (columns_)
      squared_distances(as_row(squares_), as_row(point), columns_);
    else if (!tiny())
      squared_distances(as_column(squares_), centres_, as_column(point));
    else
      for (size_t j = 0; j < centres_.rows; j++) squares_[j] = squared_distance(point, centres_.row(j));
    return squares_;
  }

private:
  bool tiny() const { return centres_.rows * centres_.cols <= 32; } // less work than a call to a kernel

  ConstMatrix centres_;
  Buffer room_;
  Vector squares_;
  Matrix columns_;
};

size_t first_minimum(ConstVector values) {
  size_t place = 0;
  double least = INFINITY;
  for (size_t j = 0; j < values.size(); j++)
    if (values[j] < least) least = values[place = j];
  return place;
}

} // namespace

void check_centre_count(size_t centres, size_t points) {
  if (centres == 0) fail(Fault::argument, "there must be at least one centre");
  if (centres > points) fail(Fault::argument, "%zu centres are too many for %zu usable patterns", centres, points);
}

void cluster(const Matrix &centres, const ConstMatrix &points, ClusterStart start, ClusterStop stop, DrawBelow draw) {
  if (centres.rows == points.rows) return copy(centres, points);
  const std::vector<size_t> order = starting_order(centres.rows, points.rows, start, draw);
  Partition partition(centres, points);
  if (start == ClusterStart::random_points) {
    copy_points(centres, points, order);
    partition.join_nearest();
  } else
    partition.cut_evenly(order);

  // Every pass that moves a centre lowers the distortion. With no gain to ask for, it is measured only now and then,
  // in case rounding errors are all that keeps points moving.
  const size_t interval = stop.gain > 0 ? 1 : 16;
  double previous = INFINITY;
  for (size_t pass = 1; partition.make_pass() && pass != stop.passes; pass++) {
    if (pass % interval != 0) continue;
    const double distortion = partition.distortion();
    if (distortion == 0 || (pass > interval && !((previous - distortion) / distortion > std::max(0.0, stop.gain))))
      return;
    previous = distortion;
  }
}

void cluster_online(const Matrix &centres, const ConstMatrix &points, ClusterStart start, size_t updates,
                    DrawBelow draw) {
  if (centres.rows == points.rows) return copy(centres, points);
  std::vector<size_t> order = starting_order(centres.rows, points.rows, start, draw);
  if (start == ClusterStart::random_points)
    copy_points(centres, points, order);
  else
    Partition(centres, points).cut_evenly(order);

  Rangefinder rangefinder(centres);
  for (size_t done = 0; done < updates;) {
    shuffle(order, order.size(), draw);
    for (size_t i = 0; i < order.size() && done < updates; i++, done++) {
      const ConstVector point = points.row(order[i]);
      const size_t j = first_minimum(rangefinder.squares(point));
      const double rate = done <= updates / 2 ? 0.01 : 0.001;
      for (size_t c = 0; c < point.size(); c++) centres(j, c) += rate * (point[c] - centres(j, c));
      rangefinder.centre_moved(j);
    }
  }
}

void sample_centres(const Matrix &centres, const ConstMatrix &points, DrawBelow draw) {
  std::vector<bool> taken(points.rows);
  for (size_t j = 0; j < centres.rows;) {
    const size_t i = draw(points.rows);
    if (!taken[i]) std::copy_n(&points(i, 0), points.cols, &centres(j++, 0));
    taken[i] = true;
  }
}

void centre_spacings(Vector spacings, const ConstMatrix &centres, double otherwise) {
  Rangefinder rangefinder(centres);
  for (size_t j = 0; j < centres.rows; j++) {
    double least = INFINITY;
    for (const double square : rangefinder.squares(centres.row(j)))
      if (square > 0) least = std::min(least, square);
    spacings[j] = least < INFINITY ? std::sqrt(least) : otherwise;
  }
}

} // namespace nodal
