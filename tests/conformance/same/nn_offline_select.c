/* Which patterns and outputs count: NaNs, the size limit, and subsampling. */
#include <nodelib.h>

#include "probe.h"

extern double nn_offline_bignum_skip;

enum { ROWS = 3001 };
static double table[ROWS][5];
static unsigned visits;

static int count_visit(NN *nn) {
  (void)nn;
  visits++;
  return 0;
}

static void report(NN *nn, DATASET *set) {
  double g[32];
  srandom(3);
  show("test", nn_offline_test(nn, set, NULL));
  show("grad", nn_offline_grad(nn, set, NULL));
  show("rmse", nn->info.rmse);
  nn_get_grads(nn, g);
  show_all("gradient", g, nn->numweights);
  show_all("last x", nn->x, 3);
  show_all("last t", nn->t, 2);
  show_all("last dy", nn->dy, 2);
  visits = 0;
  show("hooked", nn_offline_test(nn, set, count_visit));
  printf("visits %u subsample %g next draw %ld\n", visits, nn->info.subsample, random());
}

int main(void) {
  static const double subsamples[] = {0.5, 0.0012, 1, 2.9, -700, ROWS, 1e9};
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 3, 2, ROWS));
  DATASET *misfit = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 2, 3, ROWS));
  NN *nn = nn_create("3 3 2");
  unsigned k;

  ulog_threshold = ULOG_FATAL;
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
  probe_fill(&table[0][0], 5 * ROWS, 1);
  for (k = 0; k < sizeof subsamples / sizeof *subsamples; k++) {
    nn->info.subsample = subsamples[k];
    report(nn, set);
  }

  nn->info.subsample = 0;
  for (k = 0; k < ROWS; k++) {
    if (k % 10 == 0) table[k][k % 3] = NAN; /* includes the last pattern */
    if (k % 7 == 3) table[k][3 + k % 2] = NAN;
    if (k % 97 == 5) table[k][3] = table[k][4] = NAN;
    if (k % 13 == 1) table[k][k % 5] = k % 2 ? 4 : -6;
  }
  printf("NaNs\n");
  report(nn, set);
  printf("limit 5\n");
  nn_offline_bignum_skip = 5;
  table[11][1] = table[12][4] = INFINITY;
  report(nn, set);
  printf("limit -4, which catches 4 itself\n");
  nn_offline_bignum_skip = -4;
  report(nn, set);
  printf("the same, subsampled\n");
  nn->info.subsample = 0.75;
  report(nn, set);

  show("misfit test", nn_offline_test(nn, misfit, NULL));
  show("misfit grad", nn_offline_grad(nn, misfit, NULL));
  show("info.error kept", nn->info.error);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  dsm_destroy_matrix(dataset_destroy(misfit));
  return 0;
}
