/* Models from NODElib's nets, and back. */
#include "tests/nodal/model_problems.h"

#include <nodelib.h>

enum { LOCKED = 1 };

/* Every link type, with slabs, skip links and a lock. */
static NN *assorted_net(void) {
  static const char *const links[] = {
      "0 -q-> (1 0)",           "0 -l-> (1 1)",     "0 -e-> (1 2)",     "(1 0) -s-> (1 1)",   "1 -d-> 2",
      "(1 0) (1 1) -p-> (2 0)", "(1 2) -n-> (2 1)", "(1 1) -u-> (2 1)", "0 -a-> (2 0) (2 1)", "(2 0) (2 1) -a-> 3",
      "(2 1) -k-> 3",           "(1 0) -c-> 3",     "0 -l-> 3"};
  static const char *const functions[] = {"sin", "logistic", "exp(-x)", "gauss", "nodal_relu"};
  NN *nn = nn_create("4 (2 2 2) (2 2) 2");
  for (size_t i = 0; i < sizeof links / sizeof *links; i++) ck_assert_ptr_nonnull(nn_link(nn, links[i]));
  for (unsigned i = 0; i < 5; i++) nn_set_actfunc(nn, 1 + i / 3, i % 3, functions[i]);
  nn_set_actfunc(nn, 3, 0, "linear");
  for (unsigned i = 0; i < nn->numweights; i++) *nn->weights[i] = 0.4 * noise();
  nn->links[2]->a[0] = nn->links[2]->a[1] = 2;
  nn_lock_link(nn, LOCKED);
  return nn;
}

static void assert_same_outputs(const nodal_model *model, NN *nn, double *x, const double *units) {
  double y[ROWS * OUTPUTS], alone[OUTPUTS];
  OK(nodal_predict(model, ROWS, x, y));
  for (size_t row = 0; row < ROWS; row++) {
    nn_forward(nn, x + row * INPUTS);
    OK(nodal_predict(model, 1, x + row * INPUTS, alone));
    for (size_t k = 0; k < OUTPUTS; k++) {
      ck_assert_double_eq_tol(y[row * OUTPUTS + k], nn->y[k], 1e-11 * (units ? units[k] : 1));
      ck_assert_double_eq_tol(alone[k], nn->y[k], 1e-11 * (units ? units[k] : 1));
    }
  }
}

START_TEST(a_net_survives_becoming_a_model_being_saved_and_coming_back) {
  NN *nn = assorted_net(), *back;
  nodal_model *model, *loaded;
  double x[ROWS * INPUTS], jacobian[OUTPUTS * INPUTS], expected[OUTPUTS * INPUTS];
  fill_noise(x, ROWS * INPUTS, 1);
  OK(nodal_model_from_nn(nn, &model));
  OK(nodal_model_save(model, "net.nodal"));
  OK(nodal_model_load("net.nodal", &loaded));
  assert_same_outputs(loaded, nn, x, NULL);
  OK(nodal_predict_jacobians(loaded, 1, x, jacobian));
  nn_jacobian(nn, x, expected);
  ck_assert_double_lt(relative_error(jacobian, expected, OUTPUTS * INPUTS), 1e-13);

  OK(nodal_model_to_nn(loaded, &back));
  assert_same_outputs(model, back, x, NULL);
  ck_assert(back->numlinks == nn->numlinks && back->numweights == nn->numweights);
  for (unsigned i = 0; i < nn->numlinks; i++) {
    ck_assert_str_eq(back->links[i]->format, nn->links[i]->format);
    ck_assert_int_eq(back->links[i]->need_grads, i != LOCKED);
  }
  for (unsigned i = 0; i < nn->numweights; i++) ck_assert_double_eq(*back->weights[i], *nn->weights[i]);
  nn_destroy(nn), nn_destroy(back), nodal_model_free(model), nodal_model_free(loaded);
}
END_TEST

static double squared_error(const nodal_model *model, const double *x, const double *targets) {
  double y[ROWS * OUTPUTS], sum = 0;
  OK(nodal_predict(model, ROWS, x, y));
  for (size_t i = 0; i < ROWS * OUTPUTS; i++) sum += pow(y[i] - targets[i], 2);
  return sum;
}

START_TEST(a_net_is_fitted_and_pruned_around_its_locks) {
  NN *nn = assorted_net(), *back;
  nodal_model *model;
  nodal_options *options = new_options(_i);
  double x[ROWS * INPUTS], targets[ROWS * OUTPUTS];
  fill_noise(x, ROWS * INPUTS, 1);
  for (size_t i = 0; i < ROWS * OUTPUTS; i++) targets[i] = x[2 * i] * x[2 * i + 1];
  OK(nodal_model_from_nn(nn, &model));
  double before = squared_error(model, x, targets);
  OK(nodal_options_set_stopping(options, 40, NODAL_AUTO, 0));
  OK(nodal_options_set_elimination(options, 1e-5, 0.1));
  OK(nodal_prune(model, ROWS, x, targets, 110, options));
  ck_assert_double_lt(squared_error(model, x, targets), 0.05 * before);
  ck_assert_uint_le(nodal_model_count(model, NODAL_COUNT_WEIGHTS), 110);

  OK(nodal_model_to_nn(model, &back));
  assert_same_outputs(model, back, x, NULL);
  ck_assert_uint_eq(back->numweights, nn->numweights);
  ck_assert_mem_eq(back->links[LOCKED]->u[0], nn->links[LOCKED]->u[0], 2 * INPUTS * sizeof(double));
  nn_destroy(nn), nn_destroy(back), nodal_options_free(options), nodal_model_free(model);
}
END_TEST

START_TEST(scaling_members_and_softmax_become_one_net) {
  struct problem p = make_problem(5, 0);
  nodal_model *model = deep_model(_i & 1 ? 3 : 1, _i & 4 ? NODAL_RELU : NODAL_LOGISTIC, _i & 2 ? NODAL_SOFTMAX : 0);
  NN *nn, *read;
  OK(nodal_model_to_nn(model, &nn));
  ck_assert_int_eq(nn_write(nn, "model.net"), 0);
  ck_assert_ptr_nonnull(read = nn_read("model.net"));
  assert_same_outputs(model, read, p.x, _i & 2 ? NULL : target_units);
  nn_destroy(nn), nn_destroy(read), nodal_model_free(model);
}
END_TEST

START_TEST(what_cannot_be_converted_is_refused) {
  nodal_model *model;
  NN *nn = assorted_net(), *back;
  *nn->weights[0] = NAN;
  REFUSED(nodal_model_from_nn(nn, &model), NODAL_ERROR_ARGUMENT, "not finite");
  *nn->weights[0] = 0;
  nn_link(nn, "3 -l-> 1");
  REFUSED(nodal_model_from_nn(nn, &model), NODAL_ERROR_ARGUMENT, "recurrent");
  nn_register_actfunc("own", cbrt, NULL, NULL);
  nn_set_actfunc(nn, 1, 0, "own");
  REFUSED(nodal_model_from_nn(nn, &model), NODAL_ERROR_ARGUMENT, "own activation");
  REFUSED(nodal_model_from_nn(NULL, &model), NODAL_ERROR_ARGUMENT, "NULL");

  model = deep_model(1, NODAL_TANH, NODAL_LINEAR);
  nn_register_actfunc("tanh", cbrt, NULL, NULL);
  REFUSED(nodal_model_to_nn(model, &back), NODAL_ERROR_ARGUMENT, "replaced");
  ck_assert_ptr_null(back);
  nn_destroy(nn), nodal_model_free(model);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_net_survives_becoming_a_model_being_saved_and_coming_back);
  tcase_add_loop_test(tests, a_net_is_fitted_and_pruned_around_its_locks, FIRST_TRAINER, TRAINERS_END);
  tcase_add_loop_test(tests, scaling_members_and_softmax_become_one_net, 0, 8);
  tcase_add_test(tests, what_cannot_be_converted_is_refused);
}
