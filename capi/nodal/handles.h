// What the opaque handles of <nodal.h> hold, and the checks of arguments that its functions share.
#pragma once

#include "capi/nodal/status.h"
#include "lib/model/model.h"
#include "lib/model/settings.h"

#include <cstdint>

struct nodal_model {
  nodal::Model model;
  nodal::FitReport report{};
};

struct nodal_options {
  nodal::FitSettings settings; // its validation rows view the next member
  std::vector<double> validation, row_weights;
};

namespace nodal {

inline const Model &model_of(const nodal_model *handle) { return non_null(handle, "the model")->model; }

// The pointer may be null if there are no rows.
template <class T> View<T> matrix_argument(const char *name, T *data, size_t rows, size_t cols) {
  size_t count = 0;
  if (__builtin_mul_overflow(rows, cols, &count) || count > PTRDIFF_MAX / sizeof(double))
    fail(Fault::argument, "%s cannot have %zu rows of %zu values", name, rows, cols);
  return {rows > 0 ? non_null(data, name) : data, rows, cols};
}

// Runs an exported function that makes an object. On failure the result is null.
template <class Object, class Make> nodal_status create(const char *function, Object **result, const Make &make) {
  return status_of(function, [&] {
    *non_null(result, "the place for the result") = nullptr;
    *result = make();
  });
}

} // namespace nodal
