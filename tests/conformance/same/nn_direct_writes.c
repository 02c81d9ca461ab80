/* Changes that a program makes behind the library's back must show in the very next call. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

enum { ROWS = 2567, IN = 7, OUT = 3 };
static double table[ROWS][IN + OUT];
static DATASET *set;

static double quartic(double output, double target, double *first, double *second) {
  double d = output - target;
  *first = d * d * d;
  *second = 3 * d * d;
  return d * d * d * d / 4;
}

static void report(const char *label, NN *nn) {
  double v[4] = {0};
  unsigned k;
  nn_forward(nn, table[5]);
  v[0] = nn->y[1];
  v[1] = nn_offline_test(nn, set, NULL);
  v[2] = nn_offline_grad(nn, set, NULL);
  for (k = 0; k < nn->numweights; k++) v[3] += cos(k) * *nn->grads[k];
  show_all(label, v, 4);
}

int main(void) {
  DSM_MATRIX *matrix = dsm_c_matrix(&table[0][0], IN, OUT, ROWS);
  NN *nn = nn_create("%d 19 %d", IN, OUT);
  NN_LINK *lower = nn_link(nn, "0 -l-> 1"), *upper = nn_link(nn, "1 -l-> 2"), *skip;
  double *kept = &lower->u[18][6], block[19 * OUT];
  unsigned k;

  set = dataset_create(&dsm_matrix_method, matrix);
  probe_fill(&table[0][0], ROWS * (IN + OUT), 1);
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.3 * probe_noise();
  report("start", nn);
  lower->u[11][3] = 1.5;
  report("one weight", nn);
  upper->a[1] -= 0.5;
  report("one bias", nn);
  *nn->weights[nn->numweights - 7] = -1;
  report("through the table", nn);
  probe_fill(block, 19 * OUT, 0.3);
  memcpy(&upper->u[0][0], block, sizeof block);
  report("a block", nn);
  nn_lock_link(nn, 0);
  report("locked", nn);
  *kept = -2;
  report("a locked weight", nn);
  skip = nn_link(nn, "0 -d-> 2");
  for (k = 0; k < skip->numweights; k++) *nn->weights[upper->numweights + k] = 0.2 * probe_noise();
  report("a new link", nn);
  nn_unlock_link(nn, 0);
  *kept = 2;
  report("an old pointer", nn);
  nn->layers[1].slabs[0].afunc = nn_find_actfunc("gauss");
  report("activation", nn);
  nn->info.error_function = quartic;
  report("error function", nn);
  table[1234][2] = 30;
  table[77][IN] = -4;
  report("data", nn);
  matrix->rows = 2100;
  report("fewer rows", nn);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
