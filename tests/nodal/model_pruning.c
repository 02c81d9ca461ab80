/* Pruning, seen through the nets that models convert to. */
#include "tests/nodal/model_problems.h"

#include <nodelib.h>

static size_t nonzero_weights(const NN *nn) {
  size_t count = 0;
  for (unsigned i = 0; i < nn->numweights; i++) count += *nn->weights[i] != 0;
  return count;
}

START_TEST(pruned_weights_stay_zero_and_dead_units_go) {
  struct problem p = make_problem(1, 0.05);
  nodal_model *model = new_model(20, 1);
  nodal_options *options = new_options(_i);
  NN *before, *after;
  OK(nodal_prune(model, ROWS, p.x, p.targets, 40, options));
  size_t weights = nodal_model_count(model, NODAL_COUNT_WEIGHTS);
  ck_assert(weights > 33 && weights <= 40);
  ck_assert_double_lt(true_error(model), 0.1);

  OK(nodal_model_to_nn(model, &before));
  ck_assert_uint_eq(nonzero_weights(before), weights);
  ck_assert_uint_eq(before->layers[1].sz, nodal_model_count(model, NODAL_COUNT_HIDDEN_UNITS));
  ck_assert_uint_lt(before->layers[1].sz, 14);
  for (unsigned j = 0; j < before->layers[1].sz; j++) {
    const double *in = before->links[0]->u[j];
    ck_assert(in[0] != 0 || in[1] != 0 || in[3] != 0);
    ck_assert(before->links[1]->u[0][j] != 0 || before->links[1]->u[1][j] != 0);
  }

  p = make_problem(2, 0.3);
  OK(nodal_fit(model, ROWS, p.x, p.targets, options));
  OK(nodal_model_to_nn(model, &after));
  ck_assert_uint_eq(after->numweights, before->numweights);
  for (unsigned i = 0; i < after->numweights; i++)
    ck_assert(*before->weights[i] == 0 ? *after->weights[i] == 0 : *after->weights[i] != *before->weights[i]);
  nn_destroy(before), nn_destroy(after), nodal_options_free(options), nodal_model_free(model);
}
END_TEST

START_TEST(each_member_is_pruned_down_to_its_output_biases) {
  struct problem p = make_problem(1, 0.1);
  nodal_model *model = deep_model(3, NODAL_TANH, NODAL_LINEAR);
  double y[OUTPUTS], mean = 0;
  OK(nodal_prune(model, ROWS, p.x, p.targets, 30, NULL));
  ck_assert_uint_le(nodal_model_count(model, NODAL_COUNT_WEIGHTS), 3 * 30);
  REFUSED(nodal_prune(model, ROWS, p.x, p.targets, 1, NULL), NODAL_ERROR_ARGUMENT, "cannot be pruned");
  ck_assert_double_lt(true_error(model), 0.4);

  OK(nodal_prune(model, ROWS, p.x, p.targets, OUTPUTS, NULL));
  ck_assert_uint_eq(nodal_model_count(model, NODAL_COUNT_HIDDEN_UNITS), 0);
  OK(nodal_predict(model, 1, p.x, y));
  for (size_t row = 0; row < ROWS; row++) mean += p.targets[row * OUTPUTS] / ROWS;
  ck_assert_double_eq_tol(y[0], mean, 1e-4 * target_units[0]);
  nodal_model_free(model);
}
END_TEST

/* Unit 1 reads almost nothing, so it is a constant. Adam at a tiny rate stands for no retraining at all. */
START_TEST(a_constant_unit_leaves_its_output_in_its_readers_bias) {
  NN *nn = nn_create("1 2 1"), *pruned;
  nodal_model *model;
  nodal_options *options = new_options(NODAL_TRAINER_ADAM);
  double x[] = {-1, 0, 1, 2}, t[4], y[4];
  nn_link(nn, "0 -l-> 1"), nn_link(nn, "1 -l-> 2");
  nn_set_weights(nn, (double[]){1, 1e-12, 0.2, 0.7, 0.5, 0.9, -0.3});
  OK(nodal_model_from_nn(nn, &model));
  OK(nodal_predict(model, 4, x, t));
  OK(nodal_options_set_adam(options, 0, 1e-20));
  OK(nodal_options_set_stopping(options, 1, NODAL_AUTO, 0));
  OK(nodal_prune(model, 4, x, t, 6, options));
  OK(nodal_predict(model, 4, x, y));
  ck_assert_double_lt(relative_error(y, t, 4), 1e-11);
  OK(nodal_model_to_nn(model, &pruned));
  ck_assert_uint_eq(pruned->numweights, 7);
  ck_assert_uint_eq(nonzero_weights(pruned), 4);
  nn_destroy(nn), nn_destroy(pruned), nodal_options_free(options), nodal_model_free(model);
}
END_TEST

static int stop_at_once(void *calls, size_t iteration, double loss, double validation_loss) {
  ck_assert(iteration == 1 && loss > 0 && isnan(validation_loss));
  return ++*(int *)calls;
}

START_TEST(the_callback_stops_pruning_where_it_is) {
  struct problem p = make_problem(1, 0.1);
  nodal_model *model = new_model(5, 1);
  nodal_options *options = new_options(NODAL_TRAINER_LEVENBERG_MARQUARDT);
  int calls = 0;
  OK(nodal_options_set_progress(options, stop_at_once, &calls));
  OK(nodal_prune(model, ROWS, p.x, p.targets, 10, options));
  ck_assert_int_eq(calls, 1);
  ck_assert_int_eq(nodal_model_stop_reason(model), NODAL_STOP_CALLBACK);
  ck_assert_uint_eq(nodal_model_count(model, NODAL_COUNT_WEIGHTS), 37);
  nodal_options_free(options), nodal_model_free(model);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, pruned_weights_stay_zero_and_dead_units_go, FIRST_TRAINER, TRAINERS_END);
  tcase_add_test(tests, each_member_is_pruned_down_to_its_output_biases);
  tcase_add_test(tests, a_constant_unit_leaves_its_output_in_its_readers_bias);
  tcase_add_test(tests, the_callback_stops_pruning_where_it_is);
}
