/* A new link's arrays are zero whatever the heap held. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static void dirty_heap(void) {
  void *volatile blocks[512];
  unsigned k;
  for (k = 0; k < 512; k++) blocks[k] = memset(malloc(8 + k), 0x3f, 8 + k);
  for (k = 0; k < 512; k++) free(blocks[k]);
}

static int all_zero(NN *nn, void (*get)(NN *, double *)) {
  double flat[128];
  unsigned k;
  get(nn, flat);
  for (k = 0; k < nn->numweights; k++)
    if (flat[k] != 0) return 0;
  return 1;
}

int main(void) {
  NN *nn = nn_create("3 4 2");
  dirty_heap();
  nn_link(nn, "0 -q-> 1");
  nn_link(nn, "1 -d-> 2");
  check("weights", all_zero(nn, nn_get_weights));
  check("gradients", all_zero(nn, nn_get_grads));
  check("R weights", all_zero(nn, nn_get_Rweights));
  check("R gradients", all_zero(nn, nn_get_Rgrads));
  nn_destroy(nn);
  return 0;
}
