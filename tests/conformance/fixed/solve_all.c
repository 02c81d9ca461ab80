/* nn_solve_all fits every unlocked l, d and q link into the outputs at once. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 40 };

/* At a least-squares optimum the error has no slope along any solved weight. */
static int stationary(NN *nn, DATASET *set, unsigned first_solved_weight) {
  double sum = 0;
  unsigned i;
  nn_offline_grad(nn, set, NULL);
  for (i = first_solved_weight; i < nn->numweights; i++) sum += fabs(*nn->grads[i]);
  return sum < 1e-9;
}

static void fit(unsigned outputs) {
  double rows[ROWS * 5], hidden_weight, locked_weight;
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 2, outputs, ROWS));
  NN *nn = nn_create("2 (2 1) %d", outputs);
  NN_LINK *hidden = nn_link(nn, "0 -l-> 1"), *quadratic = nn_link(nn, "0 -q-> 2");
  NN_LINK *diagonal = nn_link(nn, "(1 0) -d-> 2"), *linear = nn_link(nn, "(1 1) -l-> 2");
  unsigned i;

  printf("%u outputs\n", outputs);
  probe_fill(rows, ROWS * 5, 2);
  nn_set_actfunc(nn, 2, 0, "linear");
  for (i = 0; i < nn->numweights; i++) *nn->weights[i] = 2 * probe_noise();
  hidden_weight = hidden->u[0][0];
  check("optimal", nn_solve_all(nn, set) == 0 && stationary(nn, set, hidden->numweights));
  check("hidden weights untouched", hidden->u[0][0] == hidden_weight);
  check("biases shared equally",
        close_to(linear->a[0], diagonal->a[0], 1e-6) && close_to(linear->a[0], quadratic->a[0], 1e-6));
  check("A symmetric", close_to(quadratic->A[0][0][1], quadratic->A[0][1][0], 1e-6));

  locked_weight = linear->u[0][0] += 1;
  nn_lock_link(nn, 3);
  check("optimal around a locked link", nn_solve_all(nn, set) == 0 && stationary(nn, set, hidden->numweights));
  check("locked link untouched", linear->u[0][0] == locked_weight);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
}

int main(void) {
  fit(1);
  fit(3);
  return 0;
}
