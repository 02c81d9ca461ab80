/* nodal's own interface without enough memory: NODAL_ERROR_MEMORY with a message, and every object as it was. */
#include "tests/host/failing_allocator.h"
#include "tests/host/jobs.h"
#include "tests/support/suite.h"

#include <nodal.h>
#include <nodelib.h>

enum { INPUTS = 2, ROWS = 30 };

static nodal_trainer trainer;
static struct samples data;
static nodal_model *fitted;

static int ok(nodal_status status) {
  if (status != NODAL_OK) note_report(status == NODAL_ERROR_MEMORY ? nodal_last_error() : "another status");
  return status == NODAL_OK;
}

static double output(const nodal_model *model) {
  double y = 0;
  ATTEMPT(ok(nodal_predict(model, 1, data.x, &y)));
  return y;
}

/* Frees the model. */
static double fingerprint(nodal_model *model) {
  double y = output(model);
  nodal_model_free(model);
  return y;
}

static nodal_options *brief_options(void) {
  nodal_options *options = NULL;
  ATTEMPT(ok(nodal_options_new(&options)));
  ATTEMPT(ok(nodal_options_set_trainer(options, trainer)));
  ATTEMPT(ok(nodal_options_set_stopping(options, 3, NODAL_AUTO, 0)));
  return options;
}

static nodal_model *new_fit(void) {
  nodal_model *model = NULL;
  nodal_options *options = brief_options();
  ATTEMPT(ok(nodal_mlp_new(3, (size_t[]){INPUTS, 3, 1}, &model))) ck_assert_ptr_null(model);
  ATTEMPT(ok(nodal_model_set_activation(model, 1, NODAL_LOGISTIC)));
  ATTEMPT(ok(nodal_model_set_members(model, 2)));
  if (trainer == NODAL_TRAINER_ADAM)
    ATTEMPT(ok(nodal_options_set_validation(options, 9, INPUTS, data.x, 1, data.targets)));
  ATTEMPT(ok(nodal_fit(model, ROWS, data.x, data.targets, options))) ck_assert(!nodal_model_stop_reason(model));
  nodal_options_free(options);
  return model;
}

static double fit(void) { return fingerprint(new_fit()); }

static double prune(void) {
  nodal_model *model = NULL;
  ATTEMPT(ok(nodal_model_copy(fitted, &model)));
  nodal_options *options = brief_options();
  double before = output(model), y = 0;
  ATTEMPT(ok(nodal_prune(model, ROWS, data.x, data.targets, 10, options)))
  ck_assert(!nodal_predict(model, 1, data.x, &y) && y == before);
  nodal_options_free(options);
  return fingerprint(model);
}

static double predict(void) {
  double y[ROWS], deviations[ROWS], jacobians[ROWS * INPUTS];
  nodal_model *model = NULL;
  ATTEMPT(ok(nodal_model_copy(fitted, &model)));
  ATTEMPT(ok(nodal_predict(model, ROWS, data.x, y)));
  ATTEMPT(ok(nodal_predict_deviations(model, ROWS, data.x, deviations)));
  ATTEMPT(ok(nodal_predict_jacobians(model, ROWS, data.x, jacobians)));
  return fingerprint(model) + y[1] + deviations[2] + jacobians[3];
}

static double save_and_load(void) {
  nodal_model *model = NULL;
  write_previous("model");
  ATTEMPT(ok(nodal_model_save(fitted, "model"))) check_previous("model");
  ATTEMPT(ok(nodal_model_load("model", &model))) ck_assert_ptr_null(model);
  char bytes[8192];
  size_t size = 0;
  ATTEMPT(ok(nodal_model_to_bytes(model, bytes, sizeof bytes, &size)));
  nodal_model_free(model);
  ATTEMPT(ok(nodal_model_from_bytes(bytes, size, &model)));
  return fingerprint(model);
}

static double convert(void) {
  NN *nn = NULL;
  nodal_model *model = NULL;
  ATTEMPT(ok(nodal_model_to_nn(fitted, &nn))) ck_assert_ptr_null(nn);
  ATTEMPT(ok(nodal_model_from_nn(nn, &model))) ck_assert_ptr_null(model);
  nn_destroy(nn);
  return fingerprint(model);
}

static double (*const uses[])(void) = {prune, predict, save_and_load, convert};

START_TEST(every_failure_of_a_fit_is_clean) {
  data = new_samples(ROWS, INPUTS, 1);
  trainer = _i;
  fail_each_allocation(fit, 300);
  free(data.x);
}
END_TEST

START_TEST(every_failure_of_a_fitted_model_is_clean) {
  data = new_samples(ROWS, INPUTS, 1);
  fitted = new_fit();
  fail_each_allocation(uses[_i], uses[_i] == prune ? 300 : 1000);
  nodal_model_free(fitted);
  free(data.x);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, every_failure_of_a_fit_is_clean, NODAL_TRAINER_LEVENBERG_MARQUARDT,
                      NODAL_TRAINER_ADAM + 1);
  tcase_add_loop_test(tests, every_failure_of_a_fitted_model_is_clean, 0, sizeof uses / sizeof *uses);
}
