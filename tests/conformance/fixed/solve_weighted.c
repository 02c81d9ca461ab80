/* A row with weight k counts as k copies of that row. */
#include <nodelib.h>
#include <string.h>

#include "probe.h"

int nn_weighted_solve(NN *nn, DATASET *set, unsigned linknum, double *weights);
int nn_weighted_solve_all(NN *nn, DATASET *set, unsigned linknum, double *weights);

enum { ROWS = 12 };

static int has_weights(NN *nn, const double *wanted) {
  unsigned i, same = 1;
  for (i = 0; i < 3; i++) same &= close_to(*nn->weights[i], wanted[i], 1e-9);
  return same;
}

int main(void) {
  double rows[ROWS][3], copies[3 * ROWS][3], weights[ROWS], plain[3], repeated[3];
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 2, 1, ROWS)), *expanded;
  NN *nn = nn_create("2 1");
  unsigned i, k, count = 0;

  ulog_threshold = ULOG_FATAL;
  nn_link(nn, "0 -l-> 1");
  nn_set_actfunc(nn, 1, 0, "linear");
  for (i = 0; i < ROWS; i++) {
    probe_fill(rows[i], 3, 1);
    weights[i] = i % 4;
    for (k = 0; k < i % 4; k++) memcpy(copies[count++], rows[i], sizeof rows[i]);
  }
  expanded = dataset_create(&dsm_matrix_method, dsm_c_matrix(copies[0], 2, 1, count));
  nn_solve(nn, expanded, 0), nn_get_weights(nn, repeated);
  nn_solve(nn, set, 0), nn_get_weights(nn, plain);

  check("nn_weighted_solve", nn_weighted_solve(nn, set, 0, weights) == 0 && has_weights(nn, repeated));
  check("NULL means equal weights", nn_weighted_solve(nn, set, 0, NULL) == 0 && has_weights(nn, plain));
  check("nn_weighted_solve_all", nn_weighted_solve_all(nn, set, 99, weights) == 0 && has_weights(nn, repeated));
  weights[1] = -1;
  check("a negative weight is refused", nn_weighted_solve(nn, set, 0, weights) == 1 && has_weights(nn, repeated));
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  dsm_destroy_matrix(dataset_destroy(expanded));
  return 0;
}
