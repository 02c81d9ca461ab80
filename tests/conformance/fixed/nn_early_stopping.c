/* Training stops at the first epoch whose test error rises. */
#include <nodelib.h>

#include "probe.h"

/* The net is y = a * x. The test error is least at a = 5.2, and this engine makes a equal to the epoch number. */
static double training[2] = {1, 1000}, testing[3][2] = {{1, -30}, {1, 5.2}, {1, 40.4}};

static void count_up(OPTIMIZER *opt, int state) {
  if (state != 1) return;
  *opt->weights[0] = opt->epoch;
  opt_eval_func(opt, NULL);
}

static double stopping_point(NN *nn, unsigned min_epochs) {
  nn->info.opt.min_epochs = min_epochs;
  nn_train(nn);
  return nn->links[0]->a[0];
}

int main(void) {
  NN *nn = nn_create("1 1");

  nn_link(nn, "0 -s-> 1");
  nn_set_actfunc(nn, 1, 0, "linear");
  nn->info.train_set = dataset_create(&dsm_matrix_method, dsm_c_matrix(training, 1, 1, 1));
  nn->info.test_set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&testing[0][0], 1, 1, 3));
  nn->info.opt.engine = count_up;
  nn->info.opt.max_epochs = 20;
  nn->info.opt.delta_error_tol = -INFINITY;
  check("stops at the first rise", stopping_point(nn, 0) == 6);
  check("a second run starts afresh", stopping_point(nn, 0) == 6);
  check("not before min_epochs", stopping_point(nn, 9) == 9);
  nn->info.subsample = 1;
  check("the test set is not subsampled", stopping_point(nn, 0) == 6 && nn->info.subsample == 1);
  check("info.error is the test error", close_to(nn->info.error, (36 * 36 + 0.8 * 0.8 + 34.4 * 34.4) / 6, 1e-12));
  dsm_destroy_matrix(dataset_destroy(nn->info.train_set));
  dsm_destroy_matrix(dataset_destroy(nn->info.test_set));
  nn_destroy(nn);
  return 0;
}
