/* The value computed by each net function, alone and sharing a destination. */
#include <nodelib.h>

#include "probe.h"

static const struct {
  char *shape, *links[6];
} nets[] = {
    {"3 2", {"0 -l-> 1"}},
    {"3 2", {"0 -d-> 1"}},
    {"3 2", {"0 -q-> 1"}},
    {"3 2", {"0 -e-> 1"}},
    {"3 3", {"0 -s-> 1"}},
    {"3 3", {"0 -c-> 1"}},
    {"3 3", {"0 -k-> 1"}},
    {"3 3", {"0 -u-> 1"}},
    {"3 3", {"0 -n-> 1"}},
    {"(3 3) 3", {"(0 0) (0 1) -p-> 1"}},
    {"3 3", {"0 0 -p-> 1"}},
    {"(2 2 2) 3", {"(0 0) (0 1) (0 2) -a-> 1"}},
    {"3 (2 2) 2", {"0 -a-> (1 0) (1 1) 2"}},
    {"3 3", {"0 -l-> 1", "0 -l-> 1", "0 -e-> 1", "0 -n-> 1", "0 -u-> 1"}},
    {"(2 1) (2 3 1) (1 2)", {"0 -l-> 1", "(0 0) -q-> (1 1)", "(1 0) -d-> (1 2)", "1 -l-> (2 1)", "(0 1) -c-> (2 0)"}},
    {"2 3 2", {"0 -l-> 2"}},
};

int main(void) {
  unsigned n, k, pass;
  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    NN *nn = nn_create(nets[n].shape);
    double input[6];
    printf("net %s\n", nets[n].shape);
    for (k = 0; nets[n].links[k]; k++) printf("link %s\n", nn_link(nn, nets[n].links[k])->format);
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
    for (pass = 0; pass < 2; pass++) {
      if (pass) nn_set_actfunc(nn, 0, 0, "exp");
      probe_fill(input, nn->numin, 1);
      nn_forward(nn, input);
      for (k = 0; k < nn->numlayers; k++) {
        show_all("x", nn->layers[k].x, nn->layers[k].sz);
        show_all("y", nn->layers[k].y, nn->layers[k].sz);
      }
    }
    nn_destroy(nn);
  }
  return 0;
}
