/* A pass in which nothing counts gives a zero gradient, so training survives it. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  double table[4][2] = {{NAN, 1}, {0.5, NAN}, {0.2, 0.1}, {-0.6, -0.3}};
  DSM_MATRIX *matrix = dsm_c_matrix(&table[0][0], 1, 1, 0);
  DATASET *set = dataset_create(&dsm_matrix_method, matrix);
  NN *nn = nn_create("1 1");
  NN_LINK *link = nn_link(nn, "0 -l-> 1");

  link->u[0][0] = 0.1, link->a[0] = 0.2;
  for (matrix->rows = 0; matrix->rows <= 2; matrix->rows++) {
    link->du[0][0] = link->da[0] = 5;
    check("the error is NaN", isnan(nn_offline_grad(nn, set, NULL)));
    check("the gradient is zero", link->du[0][0] == 0 && link->da[0] == 0);
  }

  matrix->rows = 4;
  nn->info.train_set = set;
  nn->info.subsample = 1;
  nn->info.opt.engine = opt_gradient_descent;
  nn->info.opt.stepf = NULL;
  nn->info.opt.min_epochs = nn->info.opt.max_epochs = 50;
  nn_train(nn);
  check("online training keeps finite weights", isfinite(link->u[0][0]) && isfinite(link->a[0]));
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
