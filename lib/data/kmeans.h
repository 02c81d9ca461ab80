// k-means clustering, and the other ways to place and space the centres of basis functions.
// Points and centres are rows of finite values.
#pragma once

#include "lib/base/function_ref.h"
#include "lib/linalg/matrix.h"

namespace nodal {

// A random number below its argument.
using DrawBelow = FunctionRef<size_t(size_t)>;

enum class ClusterStart {
  random_points,     // as centres
  random_partition,  // into clusters of equal size
  ordered_partition, // the same, of the points as they come
};

struct ClusterStop {
  size_t passes = 0; // 0 sets no limit
  double gain = 0;   // stop when a pass lowers the sum of squared distances by at most this share of what is left
};

// Throws unless there is at least one centre, and a point for each. The functions below need that.
void check_centre_count(size_t centres, size_t points);

// The sequential method: the points are taken in turn, and the means follow every single change of cluster.
// A cluster with no points keeps its centre, and of equally near centres the first wins.
void cluster(const Matrix &centres, const ConstMatrix &points, ClusterStart start, ClusterStop stop, DrawBelow draw);

// Takes `updates` points in shuffled rounds, and moves the nearest centre a little towards each.
void cluster_online(const Matrix &centres, const ConstMatrix &points, ClusterStart start, size_t updates,
                    DrawBelow draw);

// Takes points at random, none of them twice.
void sample_centres(const Matrix &centres, const ConstMatrix &points, DrawBelow draw);

// The distance from each centre to the nearest one at another place, or `otherwise` if there is none.
void centre_spacings(Vector spacings, const ConstMatrix &centres, double otherwise);

} // namespace nodal
