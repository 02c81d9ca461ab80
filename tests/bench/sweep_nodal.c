/* The sweep's rows for <nodal.h>. Fitting has no plain counterpart; quality.py times it against scikit-learn. */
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

static const struct row rows[] = {
    {"predict", predict, .reference = plain_outputs},
    {"predict, rbf", predict, plain_outputs, .net = "e exp(-x) l"},
    {"predict vs nn_offline_test", predict_as_test, .reference = nodelib_test},
    {"one predict", one, .reference = plain_one},
    {"one predict vs nn_forward", one, .reference = nodelib_one},
    {"one jacobian", jacobian, .reference = plain_jacobian},
    {0},
};

const struct interface nodal_interface = {"nodal", rows, prepare, NULL};
