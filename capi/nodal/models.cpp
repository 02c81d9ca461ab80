// Making, fitting, using and saving models.
#include "capi/nodal/handles.h"
#include "lib/model/file.h"
#include "lib/model/fit.h"
#include "lib/model/predict.h"

#include <cstring>

using namespace nodal;

namespace {

// Works on a copy, so that a failure changes nothing.
template <class Change> nodal_status change_model(const char *function, nodal_model *model, const Change &change) {
  return status_of(function, [&] {
    ModelState state = model_of(model).state();
    FitReport report = model->report;
    change(state, report);
    *model = {Model(std::move(state)), report};
  });
}

void check_unfitted(const ModelState &state) {
  if (!state.members.empty()) fail(Fault::argument, "the model already has weights, so its form is fixed");
}

Function hidden_function(nodal_activation activation) {
  switch (activation) {
  case NODAL_LINEAR: return Function::identity;
  case NODAL_TANH: return Function::tanh;
  case NODAL_RELU: return Function::relu;
  case NODAL_LOGISTIC: return Function::logistic;
  default: fail(Fault::argument, "a hidden layer cannot have activation %d", activation);
  }
}

Rows training_rows(const ModelState &state, size_t rows, const double *x, const double *targets,
                   const nodal_options *options) {
  if (rows == 0) fail(Fault::argument, "there are no rows");
  const bool weighted = options && !options->row_weights.empty();
  return {matrix_argument("x", x, rows, state.inputs()), matrix_argument("targets", targets, rows, state.outputs()),
          weighted ? as_column(options->row_weights) : ConstMatrix()};
}

FitSettings settings_of(const nodal_options *options) { return options ? options->settings : FitSettings(); }

ConstMatrix input_rows(const Model &model, const double *x, size_t rows) {
  return matrix_argument("x", x, rows, model.network().graph().inputs().count);
}

size_t output_count(const Model &model) { return model.network().graph().outputs().count; }

size_t count(const nodal_model &handle, nodal_count what) {
  const ModelState &state = handle.model.state();
  switch (what) {
  case NODAL_COUNT_INPUTS: return state.inputs();
  case NODAL_COUNT_OUTPUTS: return state.outputs();
  case NODAL_COUNT_MEMBERS: return state.member_count;
  case NODAL_COUNT_WEIGHTS: return state.weight_count();
  case NODAL_COUNT_HIDDEN_UNITS: return state.hidden_unit_count();
  case NODAL_COUNT_ITERATIONS: return handle.report.iterations;
  default: fail(Fault::argument, "there is no count %d", what);
  }
}

} // namespace

nodal_status nodal_mlp_new(size_t layers, const size_t *sizes, nodal_model **model) {
  return create(__func__, model,
                [&] { return new nodal_model{Model(perceptron({non_null(sizes, "sizes"), layers}))}; });
}

nodal_status nodal_model_copy(const nodal_model *model, nodal_model **copy) {
  return create(__func__, copy, [&] { return new nodal_model(*non_null(model, "the model")); });
}

void nodal_model_free(nodal_model *model) { delete model; }

nodal_status nodal_model_set_activation(nodal_model *model, size_t layer, nodal_activation activation) {
  return change_model(__func__, model, [&](ModelState &state, FitReport &) {
    check_unfitted(state);
    const size_t last = state.topology.layers.size() - 1;
    if (layer == 0 || layer > last) fail(Fault::argument, "the layer must be from 1 to %zu, not %zu", last, layer);
    if (layer < last)
      state.topology.layers[layer][0].function = hidden_function(activation);
    else if (activation == NODAL_LINEAR || (activation == NODAL_SOFTMAX && state.outputs() > 1))
      state.softmax = activation == NODAL_SOFTMAX;
    else
      fail(Fault::argument, "the outputs must be linear, or a softmax over at least two classes");
  });
}

nodal_status nodal_model_set_members(nodal_model *model, size_t members) {
  return change_model(__func__, model, [&](ModelState &state, FitReport &) {
    check_unfitted(state);
    state.member_count = members;
  });
}

nodal_status nodal_model_set_seed(nodal_model *model, uint64_t seed) {
  return change_model(__func__, model, [&](ModelState &state, FitReport &) { state.seed = seed; });
}

size_t nodal_model_count(const nodal_model *model, nodal_count what) {
  size_t result = 0;
  status_of(__func__, [&] { result = count(*non_null(model, "the model"), what); });
  return result;
}

nodal_status nodal_fit(nodal_model *model, size_t rows, const double *x, const double *targets,
                       const nodal_options *options) {
  return change_model(__func__, model, [&](ModelState &state, FitReport &report) {
    report = fit(state, training_rows(state, rows, x, targets, options), settings_of(options));
  });
}

nodal_status nodal_prune(nodal_model *model, size_t rows, const double *x, const double *targets, size_t keep,
                         const nodal_options *options) {
  return change_model(__func__, model, [&](ModelState &state, FitReport &report) {
    report = prune(state, training_rows(state, rows, x, targets, options), keep, settings_of(options));
  });
}

nodal_stop nodal_model_stop_reason(const nodal_model *model) {
  static_assert(static_cast<int>(Stop::callback) == NODAL_STOP_CALLBACK);
  return static_cast<nodal_stop>(model ? model->report.stop : Stop::none);
}

nodal_status nodal_predict(const nodal_model *model, size_t rows, const double *x, double *y) {
  return status_of(__func__, [&] {
    const Model &m = model_of(model);
    predict(m, input_rows(m, x, rows), matrix_argument("y", y, rows, output_count(m)));
  });
}

nodal_status nodal_predict_deviations(const nodal_model *model, size_t rows, const double *x, double *deviations) {
  return status_of(__func__, [&] {
    const Model &m = model_of(model);
    predict_deviations(m, input_rows(m, x, rows), matrix_argument("deviations", deviations, rows, output_count(m)));
  });
}

nodal_status nodal_predict_jacobians(const nodal_model *model, size_t rows, const double *x, double *jacobians) {
  return status_of(__func__, [&] {
    const Model &m = model_of(model);
    const ConstMatrix inputs = input_rows(m, x, rows);
    predict_jacobians(m, inputs, matrix_argument("jacobians", jacobians, rows, output_count(m) * inputs.cols));
  });
}

nodal_status nodal_model_save(const nodal_model *model, const char *path) {
  return status_of(__func__, [&] { save(model_of(model), non_null(path, "the path")); });
}

nodal_status nodal_model_load(const char *path, nodal_model **model) {
  return create(__func__, model, [&] { return new nodal_model{load(non_null(path, "the path"))}; });
}

nodal_status nodal_model_to_bytes(const nodal_model *model, void *bytes, size_t capacity, size_t *size) {
  return status_of(__func__, [&] {
    const std::string encoded = encode(model_of(model));
    *non_null(size, "size") = encoded.size();
    if (!bytes) return;
    if (capacity < *size)
      fail(Fault::argument, "the model takes %zu bytes, but there is room for %zu", *size, capacity);
    std::memcpy(bytes, encoded.data(), encoded.size());
  });
}

nodal_status nodal_model_from_bytes(const void *bytes, size_t size, nodal_model **model) {
  return create(__func__, model,
                [&] { return new nodal_model{decode({static_cast<const char *>(non_null(bytes, "bytes")), size})}; });
}
