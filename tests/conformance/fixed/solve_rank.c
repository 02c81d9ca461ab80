/* With dependent columns nn_solve returns the smallest of the optimal solutions. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 200 };
static double rows[ROWS][4];

static int solves_to(unsigned count, double u0, double u1, double u2, double bias) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 3, 1, count));
  NN *nn = nn_create("3 1");
  NN_LINK *link = nn_link(nn, "0 -l-> 1");
  int good;
  nn_set_actfunc(nn, 1, 0, "linear");
  good = nn_solve(nn, set, 0) == 0 && close_to(link->u[0][0], u0, 1e-8) && close_to(link->u[0][1], u1, 1e-8) &&
         close_to(link->u[0][2], u2, 1e-8) && close_to(link->a[0], bias, 1e-8);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return good;
}

static void set_row(unsigned i, double a, double b, double c, double target) {
  rows[i][0] = a, rows[i][1] = b, rows[i][2] = c, rows[i][3] = target;
}

int main(void) {
  double x[ROWS], y[ROWS];
  unsigned i;
  probe_fill(x, ROWS, 0.5);
  probe_fill(y, ROWS, 0.5);

  for (i = 0; i < ROWS; i++) set_row(i, x[i], y[i], x[i] + y[i], 3 * x[i] + 1);
  check("a column that is the sum of two others", solves_to(ROWS, 2, -1, 1, 1));

  for (i = 0; i < ROWS; i++) set_row(i, 0.5 + x[i], 0.5 - x[i], y[i], 6 + y[i]);
  check("columns that add up to the bias", solves_to(ROWS, 2, 2, 1, 4));

  for (i = 0; i < ROWS; i++) set_row(i, 1e4 * x[i], 1e4 * x[i], y[i], 2e4 * x[i] + y[i]);
  check("a large column given twice", solves_to(ROWS, 1, 1, 1, 0));

  for (i = 0; i < ROWS; i++) set_row(i, x[i], 1e-40 * y[i], 0, 2 * x[i] + 1);
  check("dead columns get no weight", solves_to(ROWS, 2, 0, 0, 1));

  set_row(0, 0.6, 0.8, 1, 3);
  check("fewer rows than unknowns", solves_to(1, 0.6, 0.8, 1, 1));
  return 0;
}
