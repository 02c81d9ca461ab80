/* Both k-means routines with their use of random(), and kernel density estimates. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 61 };
static double rows[ROWS * 3];

static void report(const char *label, DATASET *centres) {
  unsigned i;
  printf("%s next-random %ld", label, random());
  srandom(3);
  if (!centres) {
    printf(" refused\n");
    return;
  }
  printf(" shape %u %u %u matrix %d\n", dataset_size(centres), dataset_x_size(centres), dataset_y_size(centres),
         centres->method == &dsm_matrix_method);
  for (i = 0; i < dataset_size(centres); i++) show_all("centre", dataset_x(centres, i), 2);
  xfree(dsm_destroy_matrix(dataset_destroy(centres)));
}

static double triangle(double r) { return r < 1 ? 1 - r : 0; }

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 2, 1, ROWS));
  DATASET *three = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 2, 1, 3));
  DATASET *line = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 1, 0, ROWS));
  double at[] = {0.3, -0.2};
  int init;

  ulog_threshold = ULOG_FATAL; /* refusals are expected; their wording is not compared */
  probe_fill(rows, ROWS * 3, 2);
  srandom(3);
  for (init = 0; init < 3; init++) {
    printf("initialisation %d\n", init);
    report("one-pass", kmeans(set, 5, 0, 1, init));
    report("converged", kmeans(set, 5, 0, 100, init));
    report("negative-fraction", kmeans(set, 5, -1, 2, init));
    report("loose-fraction", kmeans(set, 5, 0.5, 0, init));
    report("online-start", kmeans_online(set, 4, 0, init));
    report("online", kmeans_online(set, 4, 151, init));
  }
  report("one-cluster", kmeans(set, 1, 0, 5, 0));
  report("a-cluster-per-row", kmeans(three, 3, 0, 5, 1));
  report("online-cluster-per-row", kmeans_online(three, 3, 50, 0));
  report("too-few-rows", kmeans(three, 4, 0, 5, 0));
  report("online-too-few-rows", kmeans_online(three, 4, 5, 0));
  report("no-way-to-stop", kmeans(set, 2, -1, 0, 0));
  report("no-way-to-stop-either", kmeans(set, 2, 0, 0, 0));

  show("kernel", de_kernal_gauss(0));
  show("kernel", de_kernal_gauss(-1.5));
  show("density on a line", de_estimate(line, 2, de_kernal_gauss, at));
  show("density in a plane", de_estimate(set, 3, de_kernal_gauss, at));
  show("own kernel", de_estimate(set, 9, triangle, at));
  dsm_destroy_matrix(dataset_destroy(set));
  dsm_destroy_matrix(dataset_destroy(three));
  dsm_destroy_matrix(dataset_destroy(line));
  return 0;
}
