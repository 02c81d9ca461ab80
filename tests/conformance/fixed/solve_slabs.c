/* nn_solve on an output layer made of slabs. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 10 };

int main(void) {
  double rows[ROWS][4], ones[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 1, 3, ROWS));
  NN *nn = nn_create("1 (1 2)");
  NN_LINK *whole = nn_link(nn, "0 -l-> 1"), *first = nn_link(nn, "0 -l-> (1 0)"), *second = nn_link(nn, "0 -l-> (1 1)");
  unsigned i;

  ulog_threshold = ULOG_FATAL;
  for (i = 0; i < ROWS; i++) rows[i][0] = i, rows[i][1] = 9, rows[i][2] = 3.0 * i + 5, rows[i][3] = 7.0 - i;
  nn_set_weights(nn, ones);
  nn_set_actfunc(nn, 1, 0, "linear");
  check("a layer with a tanh slab is refused", nn_solve(nn, set, 0) == 3 && whole->a[0] == 1);
  check("a tanh slab is refused", nn_solve(nn, set, 2) == 3 && second->a[0] == 1);

  nn_set_actfunc(nn, 1, 0, "tanh");
  nn_set_actfunc(nn, 1, 1, "linear");
  check("a linear slab is accepted", nn_solve(nn, set, 2) == 0);
  check("it is fitted to its own target columns",
        close_to(second->u[0][0], 2, 1e-10) && close_to(second->a[0], 4, 1e-10) &&
            close_to(second->u[1][0], -2, 1e-10) && close_to(second->a[1], 6, 1e-10));
  check("other links are untouched", first->a[0] == 1 && whole->u[1][0] == 1);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
