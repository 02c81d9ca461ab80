/* Bad arguments get a status and a message, and change nothing. */
#include "tests/nodal/model_problems.h"

#define BAD(call, words) REFUSED(call, NODAL_ERROR_ARGUMENT, words)

START_TEST(impossible_models_are_refused) {
  nodal_model *model;
  BAD(nodal_mlp_new(1, (size_t[]){3}, &model), "layers");
  ck_assert_ptr_null(model);
  BAD(nodal_mlp_new(3, (size_t[]){3, 0, 1}, &model), "no units");
  BAD(nodal_mlp_new(2, (size_t[]){SIZE_MAX, 2}, &model), "at most");
  BAD(nodal_mlp_new(2, (size_t[]){100000, 100000}, &model), "weights");
  BAD(nodal_mlp_new(2, NULL, &model), "sizes is NULL");
  BAD(nodal_mlp_new(2, (size_t[]){1, 1}, NULL), "NULL");

  OK(nodal_mlp_new(3, (size_t[]){2, 3, 1}, &model));
  BAD(nodal_model_set_activation(model, 0, NODAL_TANH), "from 1 to 2");
  BAD(nodal_model_set_activation(model, 1, NODAL_SOFTMAX), "hidden layer");
  BAD(nodal_model_set_activation(model, 2, NODAL_SOFTMAX), "two classes");
  BAD(nodal_model_set_members(model, 0), "members");
  BAD(nodal_model_set_members(model, SIZE_MAX), "members");
  ck_assert_uint_eq(nodal_model_count(model, NODAL_COUNT_WEIGHTS), 13);
  ck_assert_uint_eq(nodal_model_count(model, 99) + nodal_model_count(NULL, NODAL_COUNT_INPUTS), 0);

  double x[2] = {0}, y;
  BAD(nodal_predict(model, 1, x, &y), "not been fitted");
  BAD(nodal_model_save(model, "model"), "not been fitted");
  nodal_model_free(model), nodal_model_free(NULL), nodal_options_free(NULL);
  ck_assert_str_eq(nodal_version(), NODAL_VERSION);
}
END_TEST

START_TEST(impossible_options_are_refused) {
  nodal_options *options = new_options(NODAL_TRAINER_AUTO);
  BAD(nodal_options_set_trainer(options, 4), "trainer");
  BAD(nodal_options_set_trainer(NULL, 1), "NULL");
  BAD(nodal_options_set_adam(options, 1, 0), "rate");
  BAD(nodal_options_set_decay(options, NAN), "strength");
  BAD(nodal_options_set_decay(options, -2), "strength");
  BAD(nodal_options_set_elimination(options, 1, 0), "scale");
  BAD(nodal_options_set_row_weights(options, 2, (double[]){1, -1}), "row 1");
  BAD(nodal_options_set_validation(options, 2, 1, NULL, 1, NULL), "NULL");
  BAD(nodal_options_set_validation_share(options, 1), "share");
  BAD(nodal_options_set_stopping(options, 1, INFINITY, 1), "tolerance");
  nodal_options_free(options);
}
END_TEST

START_TEST(a_failed_fit_leaves_the_model_as_it_was) {
  nodal_model *model = deep_model(2, NODAL_TANH, NODAL_LINEAR), *before;
  nodal_options *options = new_options(NODAL_TRAINER_ADAM);
  struct problem p = make_problem(1, 0), bad = p;
  OK(nodal_model_copy(model, &before));
  bad.x[17 * INPUTS + 3] = NAN, bad.targets[5 * OUTPUTS + 1] = -INFINITY;
  BAD(nodal_fit(model, ROWS, bad.x, p.targets, NULL), "nodal_fit: x has a NaN at row 17, column 3");
  BAD(nodal_fit(model, ROWS, p.x, bad.targets, NULL), "targets has an infinity at row 5, column 1");
  BAD(nodal_fit(model, 0, p.x, p.targets, NULL), "no rows");
  BAD(nodal_fit(model, SIZE_MAX / 2, p.x, p.targets, NULL), "cannot have");
  BAD(nodal_fit(model, ROWS, p.x, NULL, NULL), "targets is NULL");
  BAD(nodal_fit(model, 1, p.x, (double[]){NAN, NAN}, NULL), "no row");
  BAD(nodal_fit(model, 1, p.x, (double[]){1, NAN}, NULL), "column 1");

  OK(nodal_options_set_row_weights(options, 1, (double[]){1}));
  BAD(nodal_fit(model, ROWS, p.x, p.targets, options), "1 row weights for 203 rows");
  OK(nodal_options_set_row_weights(options, 0, NULL));
  OK(nodal_options_set_validation(options, ROWS, INPUTS, bad.x, OUTPUTS, p.targets));
  BAD(nodal_fit(model, ROWS, p.x, p.targets, options), "validation x has a NaN at row 17");
  OK(nodal_options_set_validation(options, 2, 1, p.x, OUTPUTS, p.targets));
  BAD(nodal_fit(model, ROWS, p.x, p.targets, options), "1 inputs");
  OK(nodal_options_set_validation_share(options, 0.5));
  BAD(nodal_fit(model, 1, p.x, p.targets, options), "no row to train on");
  OK(nodal_options_set_adam(options, 0, 1e300));
  REFUSED(nodal_fit(model, ROWS, p.x, p.targets, options), NODAL_ERROR_NUMERICAL, "not finite");

  ck_assert(same_bytes(model, before));
  nodal_options_free(options), nodal_model_free(model), nodal_model_free(before);
}
END_TEST

START_TEST(prediction_names_the_first_bad_input) {
  nodal_status (*const functions[])(const nodal_model *, size_t, const double *,
                                    double *) = {nodal_predict, nodal_predict_deviations, nodal_predict_jacobians};
  nodal_model *model = deep_model(1, NODAL_TANH, NODAL_LINEAR);
  struct problem p = make_problem(1, 0);
  static double results[ROWS * OUTPUTS * INPUTS];
  p.x[150 * INPUTS + 2] = INFINITY, p.x[200 * INPUTS] = NAN;
  BAD(functions[_i](model, ROWS, p.x, results), "an infinity at row 150, column 2");
  BAD(functions[_i](model, 2, p.x + 199 * INPUTS, results), "a NaN at row 1, column 0");
  BAD(functions[_i](model, 1, p.x + 200 * INPUTS, results), "a NaN at row 0, column 0");
  BAD(functions[_i](model, 1, p.x, NULL), "NULL");
  nodal_model_free(model);
}
END_TEST

START_TEST(softmax_needs_probabilities_and_has_no_deviations) {
  nodal_model *model = deep_model(1, NODAL_TANH, NODAL_SOFTMAX);
  double x[2 * INPUTS] = {0}, y[OUTPUTS];
  BAD(nodal_fit(model, 2, x, (double[]){0, 1, 2, -1}, NULL), "row 1");
  BAD(nodal_fit(model, 2, x, (double[]){1, 1, 0, 1}, NULL), "row 0");
  BAD(nodal_predict_deviations(model, 1, x, y), "softmax");
  nodal_model_free(model);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, impossible_models_are_refused);
  tcase_add_test(tests, impossible_options_are_refused);
  tcase_add_test(tests, a_failed_fit_leaves_the_model_as_it_was);
  tcase_add_loop_test(tests, prediction_names_the_first_bad_input, 0, 3);
  tcase_add_test(tests, softmax_needs_probabilities_and_has_no_deviations);
}
