#include "tests/fuzz/net_checks.h"

#include "tests/fuzz/target.h"

#include <math.h>

static void run(NN *nn) {
  enum { PATTERNS = 3 };
  size_t count = PATTERNS * ((size_t)nn->numin + nn->numout);
  double *values = malloc(count * sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = 0.25 * (double)(i % 7) - 0.6;
  nn_forward(nn, values);
  nn_backward(nn, values);
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(values, nn->numin, nn->numout, PATTERNS));
  nn_offline_grad(nn, set, NULL);
  free(dsm_destroy_matrix(dataset_destroy(set)));
}

static void require_same(const NN *a, const NN *b) {
  REQUIRE(a->numlayers == b->numlayers && a->numlinks == b->numlinks && a->numweights == b->numweights);
  for (unsigned i = 0; i < a->numlayers; i++) {
    const NN_LAYER *ours = &a->layers[i], *theirs = &b->layers[i];
    REQUIRE(ours->numslabs == theirs->numslabs);
    for (unsigned j = 0; j < ours->numslabs; j++)
      REQUIRE(ours->slabs[j].sz == theirs->slabs[j].sz && ours->slabs[j].afunc == theirs->slabs[j].afunc);
  }
  for (unsigned i = 0; i < a->numlinks; i++)
    REQUIRE(a->links[i]->nfunc == b->links[i]->nfunc && a->links[i]->numweights == b->links[i]->numweights);
  for (unsigned i = 0; i < a->numweights; i++)
    REQUIRE(*a->weights[i] == *b->weights[i] || (isnan(*a->weights[i]) && isnan(*b->weights[i])));
}

void check_net(NN *nn) {
  run(nn);
  int (*const writers[])(NN *, const char *) = {nn_write, nn_write_verbose, nn_write_binary};
  for (size_t i = 0; i < sizeof writers / sizeof *writers; i++) {
    REQUIRE(writers[i](nn, "saved") == 0);
    NN *again = nn_read("saved");
    REQUIRE(again);
    require_same(nn, again);
    nn_destroy(again);
  }
  nn_destroy(nn);
}
