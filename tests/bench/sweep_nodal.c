/* The sweep's rows for <nodal.h>. Fitting has no reference here, since quality.py times it against scikit-learn. */
#include "sweep.h"

#include <nodal.h>

static nodal_model *model;

static void check(nodal_status status) {
  if (status != NODAL_OK) require(0, nodal_last_error());
}

static void prepare(void) { check(nodal_model_from_nn(nn = to_nn(net), &model)); }

static void predict(void) {
  check(nodal_predict(model, problem.patterns, problem.x, scratch));
  report(scratch, (size_t)problem.patterns * problem.outputs);
}

static void predict_as_test(void) {
  const int count = problem.patterns * problem.outputs;
  check(nodal_predict(model, problem.patterns, problem.x, scratch));
  if (checking) report_value(squared_distance(count, scratch, problem.t) / 2 / count);
}

static void one(void) { check(nodal_predict(model, 1, problem.x, scratch)), report(scratch, problem.outputs); }

static void jacobian(void) {
  check(nodal_predict_jacobians(model, 1, problem.x, scratch)), report(scratch, problem.outputs * problem.inputs);
}

static void fit(void) {
  const size_t sizes[] = {problem.inputs, problem.sizes[1], problem.outputs};
  nodal_options *options;
  nodal_model_free(model);
  check(nodal_mlp_new(3, sizes, &model)), check(nodal_options_new(&options));
  check(nodal_options_set_trainer(options, row->variant)), check(nodal_options_set_stopping(options, 3, 0, 0));
  check(nodal_fit(model, problem.patterns, problem.x, problem.t, options));
  nodal_options_free(options);
  if (checking) one();
}

static const struct row rows[] = {
    {"predict", predict, .reference = plain_outputs},
    {"predict, rbf", predict, plain_outputs, .net = "e exp(-x) l"},
    {"predict, relu", predict, plain_outputs, .net = "l nodal_relu l"},
    {"predict vs nn_offline_test", predict_as_test, .reference = nodelib_test},
    {"one predict", one, .reference = plain_one},
    {"one predict vs nn_forward", one, .reference = nodelib_one},
    {"one jacobian", jacobian, .reference = plain_jacobian},
    {"fit, marquardt", fit, fit, .variant = NODAL_TRAINER_LEVENBERG_MARQUARDT, .scale = NARROW},
    {"fit, lbfgs", fit, fit, .variant = NODAL_TRAINER_LBFGS},
    {"fit, adam", fit, fit, .variant = NODAL_TRAINER_ADAM},
    {0},
};

const struct interface nodal_interface = {"nodal", rows, prepare, NULL};
