/* First derivatives, need_all_grads, and Jacobians. */
#include <nodelib.h>

#include "probe.h"

static const struct {
  char *shape, *links[7];
} nets[] = {
    {"3 4 2", {"0 -l-> 1", "1 -l-> 2", "0 -l-> 2"}},
    {"2 3 2", {"0 -d-> 1", "1 -d-> 2"}},
    {"2 3 3 3 3", {"0 -l-> 1", "1 -s-> 2", "2 -u-> 3", "3 -c-> 4", "1 -k-> 4"}},
    {"2 3 3 2", {"0 -l-> 1", "1 -n-> 2", "2 -l-> 3"}},
    {"(1 2) (2 1) (1 1)", {"0 -l-> 1", "(0 1) -d-> (1 0)", "(1 1) -s-> (2 0)", "1 -l-> 2", "(1 0) -l-> (2 1)"}},
};

static void show_derivatives(NN *nn) {
  double g[64];
  unsigned k;
  nn_get_grads(nn, g);
  show_all("grads", g, nn->numweights);
  for (k = 0; k < nn->numlayers; k++) {
    show_all("dx", nn->layers[k].dx, nn->layers[k].sz);
    if (k > 0 || nn->need_all_grads) show_all("dy", nn->layers[k].dy, nn->layers[k].sz);
  }
}

int main(void) {
  double input[3], g[3], J[9];
  unsigned n, k;
  NN *nn;

  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    nn = nn_create(nets[n].shape);
    printf("net %s\n", nets[n].shape);
    for (k = 0; nets[n].links[k]; k++) nn_link(nn, nets[n].links[k]);
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
    nn_set_actfunc(nn, 0, 0, "sin");
    nn_set_actfunc(nn, 1, 0, n % 2 ? "logistic" : "gauss");
    probe_fill(input, 3, 1);
    probe_fill(g, 3, 1);
    nn_forward(nn, input);
    nn_backward(nn, g);
    nn_backward(nn, g);
    show_derivatives(nn);
    nn->need_all_grads = 1;
    nn_backward(nn, nn->y);
    show_derivatives(nn);

    nn->need_all_grads = n % 2;
    nn_lock_link(nn, 0);
    nn_jacobian(nn, input, J);
    show_all("jacobian", J, nn->numin * nn->numout);
    show_all("left dx", nn->dx, nn->numin);
    printf("all_grads %d\n", nn->need_all_grads);
    nn_destroy(nn);
  }

  /* Weight gradients of a quadratic link, and a backward pass over values that the program edited. */
  nn = nn_create("2 3 1");
  nn_link(nn, "0 -q-> 1");
  nn_link(nn, "1 -l-> 2");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
  nn_forward(nn, input);
  nn_backward(nn, g);
  show_derivatives(nn);
  nn->layers[1].y[1] = 0.25;
  nn->links[1]->u[0][2] = 2;
  nn_backward(nn, g);
  show_derivatives(nn);
  nn_destroy(nn);
  return 0;
}
