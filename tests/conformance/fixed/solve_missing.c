/* nn_solve leaves out NaN targets and rows with NaN inputs, and refuses a set with nothing in it. */
#include <nodelib.h>
#include <unistd.h>

#include "probe.h"

enum { ROWS = 12 };
static double rows[ROWS][3];

static int holds_the_lines(NN_LINK *link) {
  return close_to(link->u[0][0], 2, 1e-10) && close_to(link->a[0], 5, 1e-10) && close_to(link->u[1][0], -1, 1e-10) &&
         close_to(link->a[1], 3, 1e-10);
}

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 1, 2, ROWS));
  DATASET *empty = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 1, 2, 0));
  NN *nn = nn_create("1 2");
  NN_LINK *link = nn_link(nn, "0 -l-> 1");
  double lines[] = {2, -1, 5, 3};
  unsigned i;

  alarm(10);
  ulog_threshold = ULOG_FATAL;
  nn_set_actfunc(nn, 1, 0, "linear");
  for (i = 0; i < ROWS; i++) rows[i][0] = i, rows[i][1] = 2.0 * i + 5, rows[i][2] = 3.0 - i;

  nn_set_weights(nn, lines);
  check("an empty set is refused and the weights kept", nn_solve(nn, empty, 0) == 1 && holds_the_lines(link));

  rows[2][1] = rows[7][1] = rows[9][2] = NAN;
  check("NaN targets", nn_solve(nn, set, 0) == 0 && holds_the_lines(link));

  rows[4][0] = NAN, rows[4][1] = 1000;
  check("NaN inputs", nn_solve(nn, set, 0) == 0 && holds_the_lines(link));
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  dsm_destroy_matrix(dataset_destroy(empty));
  return 0;
}
