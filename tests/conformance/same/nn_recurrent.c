/* State carried between passes by backward, lateral and self links. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 2503 };

static const struct {
  char *shape, *links[5];
} nets[] = {
    {"2 3 2", {"0 -l-> 1", "1 -l-> 1", "1 -l-> 2"}},
    {"2 3 2", {"0 -l-> 1", "2 -d-> 1", "1 -l-> 2"}},
    {"2 2", {"0 -l-> 1", "1 -s-> 0"}},
    {"2 (2 2) 2", {"0 -l-> 1", "(1 0) -l-> (1 1)", "1 -l-> 2"}},
    {"2 (2 2) 2", {"0 -l-> 1", "(1 1) -l-> (1 0)", "1 -l-> 2"}},
    {"2 (2 2) 2", {"0 -l-> 1", "(1 0) -l-> 1", "1 -l-> 2"}},
    {"2 (1 2 1) 2", {"0 -l-> 1", "1 -l-> (1 1)", "1 -l-> 2"}},
    {"2 2 2", {"0 -l-> 1", "1 2 -p-> 2", "1 -a-> 0 2"}},
    {"2 3 3 2", {"2 -k-> 1", "0 -l-> 2", "1 -l-> 2", "2 -l-> 3"}},
};
static double table[ROWS][4];

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 2, 2, ROWS));
  double g[64];
  unsigned n, k;
  NN *nn = NULL;

  probe_fill(&table[0][0], 4 * ROWS, 1);
  table[100][0] = table[ROWS - 2][1] = NAN;
  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    if (nn) nn_destroy(nn);
    nn = nn_create(nets[n].shape);
    printf("net %u\n", n);
    for (k = 0; nets[n].links[k]; k++) nn_link(nn, nets[n].links[k]);
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.5 * probe_noise();
    for (k = 0; k < 3; k++) {
      nn_forward(nn, table[0]);
      show_all("step", nn->y, 2);
    }
    show_all("input seen", nn->x, 2);
    for (k = 1; k < nn->numlayers; k++) probe_fill(nn->layers[k].y, nn->layers[k].sz, 1);
    nn_forward(nn, table[0]);
    show_all("from stored state", nn->y, 2);
    nn_forward(nn, nn->y);
    show_all("fed its output", nn->y, 2);
    show("error", nn_offline_test(nn, set, NULL));
    show("error again", nn_offline_test(nn, set, NULL));
    nn_forward(nn, table[0]);
    show_all("continued", nn->y, 2);
  }

  /* The last net keeps its context behind a k link, so its gradient involves no delayed weights. */
  show("context error", nn_offline_grad(nn, set, NULL));
  nn_get_grads(nn, g);
  show_all("context gradient", g, nn->numweights);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
