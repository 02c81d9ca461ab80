/* What the engines do differently under nn_train: reused gradients and the Gauss-Newton matrix. */
#include "tests/support/suite.h"

#include <math.h>
#include <nodelib.h>

enum { ROWS = 60, WEIGHTS = 17 };
static double rows[ROWS][3];

static NN *network(void (*engine)(OPTIMIZER *, int), unsigned epochs) {
  double weights[WEIGHTS];
  NN *nn = nn_create("2 4 1");
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_set_actfunc(nn, 2, 0, "linear");
  seed_noise(5);
  fill_noise(weights, WEIGHTS, 1);
  nn_set_weights(nn, weights);
  for (unsigned i = 0; i < ROWS; i++) {
    fill_noise(rows[i], 2, 1);
    rows[i][2] = sin(2 * rows[i][0]) * rows[i][1];
  }
  nn->info.train_set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 2, 1, ROWS));
  nn->info.opt.engine = engine, nn->info.opt.min_epochs = nn->info.opt.max_epochs = epochs;
  return nn;
}

static void destroy(NN *nn) {
  dsm_destroy_matrix(dataset_destroy(nn->info.train_set));
  nn_destroy(nn);
}

/* Behind an engine of the program's own, a built-in one can reuse nothing. */
static void (*inner_engine)(OPTIMIZER *, int);
static void own_engine(OPTIMIZER *opt, int state) { inner_engine(opt, state); }

static int shift_targets(void *nn) {
  (void)nn;
  for (unsigned i = 0; i < ROWS; i++) rows[i][2] += 0.01;
  return 0;
}

START_TEST(reusing_a_gradient_cannot_be_seen) {
  void (*const engines[])(OPTIMIZER *, int) = {opt_gradient_descent, opt_conjgrad_pr, opt_quasinewton_bfgs};
  double (*const searches[])(OPTIMIZER *, double *, double) = {opt_lnsrch_cubic, opt_lnsrch_hybrid, NULL};
  inner_engine = engines[_i % 3];
  for (unsigned setting = 0; setting < 4; setting++) {
    double results[2][WEIGHTS + 4];
    for (unsigned wrapped = 0; wrapped < 2; wrapped++) {
      NN *nn = network(wrapped ? own_engine : inner_engine, 12);
      OPTIMIZER *opt = &nn->info.opt;
      double *result = results[wrapped];
      opt->stepf = searches[_i / 3], opt->wdecay = 1e-3;
      if (setting == 1) opt->hook = shift_targets, opt->hook_freq = 3;
      if (setting == 2) opt->stochastic = 1, nn->info.subsample = 0.5;
      if (setting == 3) nn->info.test_set = nn->info.train_set;
      nn_train(nn);
      result[0] = opt->error, result[1] = opt->gradmag, result[2] = opt->gcalls, result[3] = nn->info.rmse;
      nn_get_weights(nn, result + 4);
      destroy(nn);
    }
    ck_assert_mem_eq(results[0], results[1], sizeof results[0]);
  }
}
END_TEST

START_TEST(gauss_newton_takes_one_gradient_an_epoch_and_learns_from_samples) {
  NN *nn = network(opt_levenberg_marquardt, 60);
  const double before = nn_offline_test(nn, nn->info.train_set, NULL);
  nn->info.opt.stochastic = _i, nn->info.subsample = _i ? 0.7 : 0;
  nn_train(nn);
  nn->info.subsample = 0;
  ck_assert_uint_eq(nn->info.opt.gcalls, 60);
  ck_assert_double_lt(nn_offline_test(nn, nn->info.train_set, NULL), before / 100);
  destroy(nn);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, reusing_a_gradient_cannot_be_seen, 0, 9);
  tcase_add_loop_test(tests, gauss_newton_takes_one_gradient_an_epoch_and_learns_from_samples, 0, 2);
}
