/* Every activation function: through its record, in a single pass, and over a large data set. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 2051 };

static char *names[] = {"tanh", "logistic", "sigmoid", "gauss", "gaussian", "exp",    "exp(-x)", "none",
                        "lin",  "linear",   "sin",     "sine",  "cos",      "cosine", NULL};
static char *unknown[] = {"Tanh", "tanh ", "tan", "relu", "", NULL};
static double points[] = {-25, -1.5, -1e-3, 0, 0.4, 3, 25};
static double extremes[] = {-1e6, -1000.5, -1000, -40, 40, 1000, 1000.5, 1e6};
static double table[ROWS][2];

int main(void) {
  NN *nn = nn_create("1 1");
  NN_LINK *link = nn_link(nn, "0 -s-> 1");
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 1, 1, ROWS));
  double one = 1;
  unsigned i, k;

  ulog_threshold = ULOG_FATAL;
  link->a[0] = 1;
  probe_fill(&table[0][0], 2 * ROWS, 4);
  for (i = 0; names[i]; i++) {
    NN_ACTFUNC *f = nn_set_actfunc(nn, 1, 0, names[i]);
    printf("%s found %d set %d\n", f->name, f == nn_find_actfunc(names[i]), f == nn->layers[1].slabs[0].afunc);
    for (k = 0; k < 7; k++) {
      double x = points[k], v[5];
      v[0] = f->func(x);
      v[1] = f->deriv(x, v[0]);
      v[2] = f->second_deriv(x, v[0], v[1]);
      nn_forward(nn, &x);
      nn_backward(nn, &one);
      v[3] = nn->y[0];
      v[4] = nn->layers[1].dx[0];
      show_all(" ", v, 5);
    }
    show("  error", nn_offline_grad(nn, set, NULL));
    show("  gradient", link->da[0]);
  }
  for (i = 0; unknown[i]; i++) {
    int refused = !nn_find_actfunc(unknown[i]) && !nn_set_actfunc(nn, 1, 0, unknown[i]);
    printf("<%s> refused %d still %s\n", unknown[i], refused, nn->layers[1].slabs[0].afunc->name);
  }
  printf("bad place %d %d\n", !nn_set_actfunc(nn, 2, 0, "sin"), !nn_set_actfunc(nn, 1, 1, "sin"));

  /* Far from zero the logistic function steps back from 0 and 1, in bulk as well. */
  nn_set_actfunc(nn, 1, 0, "logistic");
  for (k = 0; k < 8; k++) {
    nn_forward(nn, &extremes[k]);
    show("extreme", nn->y[0]);
  }
  for (i = 0; i < ROWS; i++) table[i][0] = extremes[i % 8], table[i][1] = table[i][0] > 0;
  tolerance(1e-6, 0);
  show("extreme error", nn_offline_grad(nn, set, NULL));
  show("extreme gradient", link->da[0]);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
