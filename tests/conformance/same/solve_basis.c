/* The networks built by nn_create_rbf and nn_create_smlp under each of their globals. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 40, BASIS = 4 };
static double rows[ROWS][4];
static DATASET *set;

/* The output link is left out when `solved` is 0: NODElib 1.31.2 is not reliable on dependent columns. */
static void report(const char *label, NN *nn, int solved) {
  NN_LINK *first = nn->links[0], *last = nn->links[nn->numlinks - 1];
  unsigned i;
  printf("%s trainable %u next-random %ld train-set %d\n", label, nn->numweights, random(), !!nn->info.train_set);
  srandom(8);
  for (i = 0; i < nn->numlayers; i++) printf("layer %u %s\n", nn->layers[i].sz, nn->layers[i].slabs[0].afunc->name);
  for (i = 0; i < nn->numlinks; i++) printf("link \"%s\" locked %d\n", nn->links[i]->format, !nn->links[i]->need_grads);
  tolerance(1e-9, 1e-12);
  for (i = 0; i < BASIS; i++) {
    show_all("u", first->u[i], 2);
    if (first->v) show_all("v", first->v[i], 2);
  }
  show_all("a", first->a, BASIS);
  tolerance(1e-6, 1e-8);
  if (solved) {
    for (i = 0; i < 2; i++) show_all("output", last->u[i], BASIS);
    show_all("bias", last->a, 2);
    show("error", nn_offline_test(nn, set, NULL));
  }
  nn_destroy(nn);
}

int main(void) {
  unsigned i;
  for (i = 0; i < ROWS; i++) {
    probe_fill(rows[i], 2, 2);
    rows[i][2] = cos(rows[i][0]) * rows[i][1], rows[i][3] = exp(-rows[i][0] * rows[i][0]);
  }
  set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 2, 2, ROWS));
  srandom(8);

  report("rbf-fixed-width", nn_create_rbf(BASIS, 0.8, set), 1);
  report("rbf-neighbour-width", nn_create_rbf(BASIS, 0, set), 1);
  report("smlp-fixed-width", nn_create_smlp(BASIS, 1.1, set), 1);
  report("smlp-neighbour-width", nn_create_smlp(BASIS, -0.6, set), 1);
  nn_rbf_centers_random = 1;
  report("rbf-random-centres", nn_create_rbf(BASIS, -0.5, set), 1);
  nn_kmeans_clusinit = KMEANS_SEQ_PARTITION, nn_kmeans_maxiters = 1;
  report("smlp-one-pass", nn_create_smlp(BASIS, 0, set), 1);
  nn_rbf_centers_random = 0, nn_smlp_centers_random = 1;
  report("smlp-random-centres", nn_create_smlp(BASIS, 0, set), 1);
  nn_kmeans_online = 1, nn_kmeans_clusinit = KMEANS_RANDOM_EXEMPLARS, nn_kmeans_maxiters = 90;
  report("rbf-online", nn_create_rbf(BASIS, 1, set), 1);
  nn_rbf_basis_normalized = 1;
  report("rbf-normalised", nn_create_rbf(BASIS, 1, set), 0);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
