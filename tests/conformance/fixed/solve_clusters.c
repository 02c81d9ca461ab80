/* k-means with repeated points, missing values and bad arguments; density of an empty set. */
#include <nodelib.h>
#include <unistd.h>

#include "probe.h"

static DATASET *points(double *values, unsigned count) {
  return dataset_create(&dsm_matrix_method, dsm_c_matrix(values, 1, 0, count));
}

/* Whether every centre lies in [low, high]. Releases the centres. */
static int within(DATASET *centres, double low, double high) {
  unsigned i, good = 1;
  if (!centres) return 0;
  for (i = 0; i < dataset_size(centres); i++) good &= *dataset_x(centres, i) >= low && *dataset_x(centres, i) <= high;
  xfree(dsm_destroy_matrix(dataset_destroy(centres)));
  return good;
}

int main(void) {
  double two_places[] = {2, 2, 2, 2, 6, 6, 6, 6}, gappy[] = {1, 2, NAN, 3, 6};
  DATASET *repeated = points(two_places, 8), *missing = points(gappy, 5), *empty = points(gappy, 0);

  alarm(10);
  ulog_threshold = ULOG_FATAL;
  check("density of an empty set is 0", de_estimate(empty, 1, de_kernal_gauss, gappy) == 0);
  check("an empty cluster keeps its centre", within(kmeans(repeated, 3, 0, 10, KMEANS_RANDOM_EXEMPLARS), 2, 6));
  check("rows with NaN are left out", within(kmeans(missing, 1, 0, 10, KMEANS_SEQ_PARTITION), 3 - 1e-12, 3 + 1e-12));
  check("online too", within(kmeans_online(missing, 1, 20, KMEANS_SEQ_PARTITION), 1, 6));
  check("zero distortion ends the passes", within(kmeans(repeated, 2, 0.01, 0, KMEANS_SEQ_PARTITION), 2, 6));
  check("unknown initialisation", !kmeans(repeated, 2, 0, 10, 3) && !kmeans_online(repeated, 2, 10, -1));
  check("no clusters", !kmeans(repeated, 0, 0, 10, 0) && !kmeans_online(repeated, 0, 10, 0));
  dsm_destroy_matrix(dataset_destroy(repeated));
  dsm_destroy_matrix(dataset_destroy(missing));
  dsm_destroy_matrix(dataset_destroy(empty));
  return 0;
}
