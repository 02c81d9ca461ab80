/* Every combination of locks on one net: counts, flags, and which derivatives are produced. */
#include <nodelib.h>

#include "probe.h"

static char *links[] = {"0 -l-> (1 0)", "0 -c-> (1 1)", "(1 0) -l-> (2 0)", "(1 1) -s-> (2 1)", "2 -l-> 3"};

static void show_flags(NN *nn) {
  unsigned i, j;
  printf("weights %u flags", nn->numweights);
  for (i = 0; i < nn->numlayers; i++) {
    printf(" %d:", nn->layers[i].need_grads);
    for (j = 0; j < nn->layers[i].numslabs; j++) printf("%d", nn->layers[i].slabs[j].need_grads);
  }
  printf("\n");
}

int main(void) {
  NN *nn = nn_create("2 (1 2) (1 2) 1");
  double input[2] = {0.3, -0.8}, g = 1.5, flat[16];
  unsigned locks, k;

  show_flags(nn);
  for (k = 0; k < 5; k++) nn_link(nn, links[k]), show_flags(nn);
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
  for (locks = 0; locks < 32; locks++) {
    for (k = 0; k < 5; k++) (locks >> k & 1 ? nn_lock_link : nn_unlock_link)(nn, k);
    printf("locks %u ", locks);
    show_flags(nn);
    nn->links[2]->da[0] = 99;
    nn_forward(nn, input);
    nn_backward(nn, &g);
    nn_get_grads(nn, flat);
    show_all("grads", flat, nn->numweights);
    show_all("dx", nn->layers[1].dx, 3);
    show_all("dx", nn->layers[2].dx, 3);
    show("bias of link 2", nn->links[2]->da[0]);
  }

  nn->need_all_grads = 1;
  nn_backward(nn, &g);
  show_all("all: du", nn->links[0]->du[0], 2);
  show_all("all: da", nn->links[3]->da, 2);
  show_all("all: dx", nn->dx, 2);

  /* A flag cleared by hand gives that link a zero gradient in place. */
  nn->need_all_grads = 0;
  for (k = 0; k < 5; k++) nn_unlock_link(nn, k);
  nn->links[2]->need_grads = 0;
  nn_backward(nn, &g);
  for (k = 0; k < nn->numweights; k++) flat[k] = *nn->grads[k];
  show_all("hand-cleared", flat, nn->numweights);
  nn_destroy(nn);
  return 0;
}
