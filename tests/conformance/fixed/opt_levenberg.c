/* Levenberg-Marquardt on networks: never uphill, and far faster than a first-order method. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 50, STARTS = 9 };
static double rows[ROWS][4], previous;
static int monotone = 1;

static int watch(void *obj) {
  double error = ((NN *)obj)->info.opt.error;
  monotone &= error <= previous;
  previous = error;
  return 0;
}

static NN *network(int hidden) {
  NN *nn = hidden ? nn_create("2 %d 2", hidden) : nn_create("2 2");
  unsigned i;
  nn_link(nn, "0 -l-> 1");
  if (hidden) nn_link(nn, "1 -l-> 2");
  nn_set_actfunc(nn, nn->numlayers - 1, 0, "linear");
  for (i = 0; i < nn->numweights; i++) *nn->weights[i] = probe_noise(), *nn->grads[i] = 0;
  return nn;
}

static double train(NN *nn, DATASET *set, unsigned epochs) {
  previous = INFINITY;
  nn->info.train_set = set, nn->info.opt.engine = opt_levenberg_marquardt, nn->info.opt.hook = watch;
  nn->info.opt.min_epochs = nn->info.opt.max_epochs = epochs;
  nn_train(nn);
  return nn->info.opt.error;
}

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 2, 2, ROWS));
  double error, steepest = 0;
  unsigned i, exact = 0;
  NN *nn;

  for (i = 0; i < ROWS; i++) { /* targets that two tanh nodes reproduce exactly */
    double x = 2 * probe_noise(), y = 2 * probe_noise(), p = tanh(x - 0.5 * y + 0.3), q = tanh(0.4 * x + y);
    rows[i][0] = x, rows[i][1] = y, rows[i][2] = p + q, rows[i][3] = p - 2 * q + 1;
  }

  nn = network(0);
  error = train(nn, set, 15);
  check("error belongs to the final weights", close_to(error, nn_offline_test(nn, set, NULL), 1e-12));
  nn_solve(nn, set, 0);
  check("a linear network reaches the least-squares optimum", close_to(error, nn_offline_test(nn, set, NULL), 1e-10));
  nn_destroy(nn);

  for (i = 0; i < STARTS; i++) {
    nn = network(2);
    exact += train(nn, set, 40) < 1e-18;
    nn_destroy(nn);
  }
  check("most starts fit exactly within 40 epochs", exact > STARTS / 2);

  nn = network(2);
  nn->info.opt.wdecay = 1e-3;
  train(nn, set, 150);
  nn_offline_grad(nn, set, NULL);
  for (i = 0; i < nn->numweights; i++) steepest += fabs(*nn->grads[i] + 2e-3 * *nn->weights[i]);
  check("stationary under weight decay", steepest < 1e-5);
  nn_destroy(nn);

  check("the error never rose", monotone);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
