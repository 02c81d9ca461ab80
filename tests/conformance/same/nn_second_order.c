/* The R passes and nn_Hv. */
#include <nodelib.h>

#include "probe.h"

static const struct {
  char *shape, *hidden, *links[6];
} nets[] = {
    {"2 3 2", "tanh", {"0 -l-> 1", "1 -l-> 2", "0 -l-> 2"}},
    {"2 2 1", "logistic", {"0 -d-> 1", "1 -d-> 2"}},
    {"2 2 2 2 2", "gauss", {"0 -l-> 1", "1 -s-> 2", "2 -u-> 3", "3 -c-> 4"}},
    {"2 2 2", "exp", {"0 -l-> 1", "1 -k-> 2", "1 -l-> 2"}},
    {"(1 1) (1 2) (1 1)", "cos", {"0 -l-> 1", "(0 1) -d-> (1 1)", "(1 0) -s-> (2 1)", "1 -l-> 2"}},
    {"2 2 1", "exp(-x)", {"0 -q-> 1", "1 -l-> 2"}},
};

static void show_flat(const char *label, NN *nn, void (*get)(NN *, double *)) {
  double flat[32];
  get(nn, flat);
  show_all(label, flat, nn->numweights);
}

int main(void) {
  double input[2], target[2], g[2], h[2], p[2], v[32];
  unsigned n, k;

  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    NN *nn = nn_create(nets[n].shape);
    printf("net %s\n", nets[n].shape);
    for (k = 0; nets[n].links[k]; k++) nn_link(nn, nets[n].links[k]);
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
    nn_set_actfunc(nn, 0, 0, "sin");
    nn_set_actfunc(nn, 1, 0, nets[n].hidden);
    probe_fill(input, 2, 1), probe_fill(target, 2, 1), probe_fill(v, 32, 1);
    probe_fill(g, 2, 1), probe_fill(h, 2, 1), probe_fill(p, 2, 1);

    if (n % 2) nn->info.error_function = opt_err_logistic;
    nn_Hv(nn, input, target, v);
    show_flat("Hv", nn, nn_get_Rgrads);
    show_flat("gradient", nn, nn_get_grads);
    show_flat("direction", nn, nn_get_Rweights);
    show_all("t", nn->t, nn->numout);

    nn->need_all_grads = 1;
    nn_forward(nn, input);
    nn_Rforward(nn, p, v);
    nn_backward(nn, g);
    nn_Rbackward(nn, h);
    nn_Rbackward(nn, h);
    show_flat("both directions", nn, nn_get_Rgrads);
    for (k = 0; k < nn->numlayers; k++) {
      NN_LAYER *layer = &nn->layers[k];
      show_all("Rx", layer->Rx, layer->sz);
      show_all("Ry", layer->Ry, layer->sz);
      if (k == 0 && nn->links[0]->A) continue;
      show_all("Rdx", layer->Rdx, layer->sz);
      show_all("Rdy", layer->Rdy, layer->sz);
    }

    nn_Rforward(nn, p, NULL);
    nn_Rbackward(nn, nn->Ry);
    show_flat("input direction", nn, nn_get_Rgrads);
    nn_Rforward(nn, NULL, NULL);
    show_all("no direction", nn->Ry, nn->numout);
    nn_destroy(nn);
  }
  return 0;
}
