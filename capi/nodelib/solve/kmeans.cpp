// <nodelib/kmeans.h>: clustering of a data set into a new one.
#include <nodelib/kmeans.h>

#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/data/matrix_set.h"
#include "capi/nodelib/solve/clustering.h"
#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"
#include "lib/data/kmeans.h"
#include "lib/data/points.h"

using namespace nodal;
using namespace nodal::nodelib;

namespace {

ClusterStart cluster_start(int clusinit) {
  switch (clusinit) {
  case KMEANS_RANDOM_EXEMPLARS: return ClusterStart::random_points;
  case KMEANS_RANDOM_PARTITION: return ClusterStart::random_partition;
  case KMEANS_SEQ_PARTITION: return ClusterStart::ordered_partition;
  default: fail(Fault::argument, "clusinit is %d, and must be 0, 1 or 2", clusinit);
  }
}

DATASET *cluster_set(const DATASET *set, unsigned count, const Clustering &clustering) {
  Buffer room;
  const ConstMatrix points = finite_points(DatasetRows(set, DatasetRows::Targets::ignored), room);
  check_centre_count(count, points.rows);
  auto values = allocate_vector(checked_product(count, points.cols));
  clustering.run(Matrix(values.get(), count, points.cols), points);
  DATASET *centres = new_matrix_set(values.get(), points.cols, 0, count);
  values.release(); // NOLINT(bugprone-unused-return-value): the program frees them along with the set
  return centres;
}

} // namespace

void Clustering::run(const Matrix &centres, const ConstMatrix &points) const {
  const ClusterStart start = cluster_start(clusinit);
  if (online) return cluster_online(centres, points, start, maxiters, draw_below);
  if (maxiters == 0 && !(minfrac > 0)) fail(Fault::argument, "k-means needs maxiters or minfrac to be above 0");
  cluster(centres, points, start, {.passes = maxiters, .gain = minfrac}, draw_below);
}

DATASET *kmeans(DATASET *set, unsigned nclus, double minfrac, unsigned maxiters, int clusinit) {
  return guarded_pointer(__func__, [&] {
    return cluster_set(set, nclus, {.minfrac = minfrac, .maxiters = maxiters, .clusinit = clusinit});
  });
}

DATASET *kmeans_online(DATASET *set, unsigned nclus, unsigned maxiters, int clusinit) {
  return guarded(__func__, static_cast<DATASET *>(nullptr),
                 [&] { return cluster_set(set, nclus, {.online = true, .maxiters = maxiters, .clusinit = clusinit}); });
}
