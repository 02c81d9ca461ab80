// Reading and writing an OPTIMIZER's weights and gradient, which may lie anywhere.
#pragma once

#include "capi/nodelib/optimize/optimizer.h"
#include "lib/linalg/matrix.h"

namespace nodal::nodelib {

// Throws if it is null.
OPTIMIZER &optimizer_argument(OPTIMIZER *opt);

// Throw unless the optimizer has all that evaluate_value, or evaluate_gradient, uses.
void require_value(const OPTIMIZER &opt);
void require_gradient(const OPTIMIZER &opt);

inline void gather(Vector values, double *const *places) {
  for (size_t i = 0; i < values.size(); ++i) values[i] = *places[i];
}

inline void scatter(double *const *places, ConstVector values) {
  for (size_t i = 0; i < values.size(); ++i) *places[i] = values[i];
}

} // namespace nodal::nodelib
