/* The verbose writer saves exactly the arrays that a user link has. */
#include <nodelib.h>

#include "probe.h"

static int arrays;

static void nothing(NN *nn, NN_LINK *link, NN_LAYER *end) { (void)nn, (void)link, (void)end; }

static int sanity(NN *nn, NN_LAYERLIST *from, NN_LAYERLIST *to, unsigned *in, unsigned *out, unsigned *aux) {
  (void)nn;
  *in = from->layer->sz, *out = to->layer->sz, *aux = 3;
  return arrays;
}

static void round_trip(const char *what, int wanted) {
  NN *nn = nn_create("2 2"), *copy;
  unsigned k;
  int good;

  arrays = wanted;
  nn_link(nn, "0 -x-> 1");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = k + 1;
  nn_write_verbose(nn, "net");
  copy = nn_read("net");
  good = copy && copy->numweights == nn->numweights;
  for (k = 0; good && k < nn->numweights; k++) good = *copy->weights[k] == k + 1;
  check(what, good);
  nn_destroy(nn);
  if (copy) nn_destroy(copy);
}

int main(void) {
  ulog_threshold = ULOG_FATAL;
  nn_register_netfunc("x", nothing, nothing, nothing, nothing, sanity);
  round_trip("every array", NN_WMATRIX | NN_WVECTOR_1 | NN_WVECTOR_2 | NN_WUSER | NN_WSCALAR_1 | NN_WSCALAR_2);
  round_trip("w without v", NN_WUSER | NN_WSCALAR_2);
  round_trip("v without w", NN_WVECTOR_2);
  return 0;
}
