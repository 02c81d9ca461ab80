// The options of a fit. Each setter checks all that it can before it changes anything.
#include "capi/nodal/handles.h"

#include <cmath>

using namespace nodal;

namespace {

template <class Change> nodal_status change(const char *function, nodal_options *options, const Change &body) {
  return status_of(function, [&] { body(non_null(options, "the options")->settings); });
}

double non_negative(const char *name, double value) {
  if (!(value >= 0 && value < HUGE_VAL)) fail(Fault::argument, "%s must be finite and at least 0", name);
  return value;
}

double positive(const char *name, double value) {
  if (!(value > 0 && value < HUGE_VAL)) fail(Fault::argument, "%s must be finite and above 0", name);
  return value;
}

std::optional<double> unless_automatic(double (*check)(const char *, double), const char *name, double value) {
  return value == NODAL_AUTO ? std::nullopt : std::optional(check(name, value));
}

} // namespace

nodal_status nodal_options_new(nodal_options **options) {
  return create(__func__, options, [] { return new nodal_options; });
}

void nodal_options_free(nodal_options *options) { delete options; }

nodal_status nodal_options_set_trainer(nodal_options *options, nodal_trainer trainer) {
  static_assert(static_cast<int>(Method::adam) == NODAL_TRAINER_ADAM);
  return change(__func__, options, [&](FitSettings &settings) {
    if (trainer < 0 || trainer > NODAL_TRAINER_ADAM) fail(Fault::argument, "there is no trainer %d", trainer);
    settings.method = static_cast<Method>(trainer);
  });
}

nodal_status nodal_options_set_adam(nodal_options *options, size_t batch_size, double rate) {
  return change(__func__, options, [&](FitSettings &settings) {
    settings.rate = unless_automatic(positive, "the rate", rate);
    settings.batch_size = batch_size;
  });
}

nodal_status nodal_options_set_decay(nodal_options *options, double strength) {
  return change(__func__, options, [&](FitSettings &settings) {
    settings.decay = unless_automatic(non_negative, "the strength", strength);
  });
}

nodal_status nodal_options_set_elimination(nodal_options *options, double strength, double scale) {
  return change(__func__, options, [&](FitSettings &settings) {
    settings.elimination = Penalty::elimination(non_negative("the strength", strength), positive("the scale", scale));
  });
}

nodal_status nodal_options_set_row_weights(nodal_options *options, size_t rows, const double *weights) {
  return change(__func__, options, [&](FitSettings &) {
    matrix_argument("weights", weights, rows, 1);
    for (size_t row = 0; row < rows; row++)
      if (!(weights[row] >= 0 && weights[row] < HUGE_VAL))
        fail(Fault::argument, "the weight of row %zu (counting from 0) must be finite and at least 0", row);
    options->row_weights = std::vector(weights, weights + rows);
  });
}

nodal_status nodal_options_set_validation(nodal_options *options, size_t rows, size_t inputs, const double *x,
                                          size_t outputs, const double *targets) {
  return change(__func__, options, [&](FitSettings &settings) {
    matrix_argument("x", x, rows, inputs), matrix_argument("targets", targets, rows, outputs);
    std::vector both(x, x + rows * inputs);
    both.insert(both.end(), targets, targets + rows * outputs);
    options->validation = std::move(both);
    const double *const kept = options->validation.data();
    settings.validation = {{kept, rows, inputs}, {kept + rows * inputs, rows, outputs}};
    settings.validation_share = 0;
  });
}

nodal_status nodal_options_set_validation_share(nodal_options *options, double share) {
  return change(__func__, options, [&](FitSettings &settings) {
    if (!(share >= 0 && share < 1)) fail(Fault::argument, "the share must be at least 0 and below 1");
    settings.validation_share = share;
    settings.validation = {};
  });
}

nodal_status nodal_options_set_stopping(nodal_options *options, size_t iterations, double tolerance, size_t patience) {
  return change(__func__, options, [&](FitSettings &settings) {
    settings.tolerance = unless_automatic(non_negative, "the tolerance", tolerance);
    settings.iterations = iterations, settings.patience = patience;
  });
}

nodal_status nodal_options_set_warm_start(nodal_options *options, int warm) {
  return change(__func__, options, [&](FitSettings &settings) { settings.warm_start = warm != 0; });
}

nodal_status nodal_options_set_progress(nodal_options *options, nodal_progress progress, void *user) {
  return change(__func__, options, [&](FitSettings &settings) { settings.progress = progress, settings.user = user; });
}
