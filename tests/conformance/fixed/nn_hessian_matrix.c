/* Hessians do not depend on heap contents, and rounding noise is not taken for asymmetry. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

enum { ROWS = 7, MOST = 24 };
static double table[ROWS][4], cells[MOST][MOST], *H[MOST];

static void dirty_heap(void) {
  void *volatile blocks[512];
  unsigned k;
  for (k = 0; k < 512; k++) blocks[k] = memset(malloc(8 + k), 0x3f, 8 + k);
  for (k = 0; k < 512; k++) free(blocks[k]);
}

/* Whether H is the mean, over the first `rows` patterns, of the columns that nn_Hv gives. */
static int matches_products(NN *nn, unsigned rows) {
  unsigned i, j, r;
  int good = 1;
  for (j = 0; j < nn->numweights; j++) {
    double unit[MOST] = {0}, mean[MOST] = {0}, column[MOST];
    unit[j] = 1;
    for (r = 0; r < rows; r++) {
      nn_Hv(nn, table[r], table[r] + 2, unit);
      nn_get_Rgrads(nn, column);
      for (i = 0; i < nn->numweights; i++) mean[i] += column[i] / rows;
    }
    for (i = 0; i < nn->numweights; i++) good &= close_to(H[i][j], mean[i], 1e-10);
  }
  return good;
}

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 2, 2, ROWS));
  DATASET *misfit = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 3, 1, ROWS));
  NN *nn = nn_create("2 3 2");
  unsigned k, failures = 0;

  ulog_threshold = ULOG_FATAL;
  for (k = 0; k < MOST; k++) H[k] = cells[MOST - 1 - k];
  probe_fill(&table[0][0], 4 * ROWS, 1);
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
  dirty_heap();
  check("one pattern succeeds", nn_hessian(nn, table[0], table[0] + 2, H) == 0);
  check("one pattern is right", matches_products(nn, 1));
  dirty_heap();
  check("a data set succeeds", nn_offline_hessian(nn, set, H) == 0);
  check("a data set gives the mean over patterns", matches_products(nn, ROWS));
  check("a misfit set gives -1", nn_offline_hessian(nn, misfit, H) == -1);
  nn_destroy(nn);

  /* Weights in tenths make entries that are 0, or a power of ten, only up to rounding. */
  nn = nn_create("2 2 2");
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_set_actfunc(nn, 1, 0, "linear");
  nn_set_actfunc(nn, 2, 0, "linear");
  for (k = 0; k < 300; k++) {
    unsigned i;
    for (i = 0; i < nn->numweights; i++) *nn->weights[i] = round(10 * probe_noise()) / 10;
    for (i = 0; i < 4; i++) table[0][i] = round(10 * probe_noise()) / 10;
    failures += nn_hessian(nn, table[0], table[0] + 2, H);
  }
  check("rounding noise passes the symmetry test", failures == 0);

  nn_link(nn, "1 -k-> 2");
  table[0][0] = 0.5;
  check("real asymmetry is reported", nn_hessian(nn, table[0], table[0] + 2, H) == 1);
  check("and the matrix is still filled in", matches_products(nn, 1));
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  dsm_destroy_matrix(dataset_destroy(misfit));
  return 0;
}
