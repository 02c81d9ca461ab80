// What a model says about rows of inputs, in the caller's units. Each throws if an input is not finite.
#pragma once

#include "lib/model/model.h"

namespace nodal {

void predict(const Model &model, const ConstMatrix &x, const Matrix &y);

// The standard deviation of a new target about each prediction.
void predict_deviations(const Model &model, const ConstMatrix &x, const Matrix &deviations);

// Each row of `jacobians` holds the derivatives of output 0 by every input, then those of output 1, and so on.
void predict_jacobians(const Model &model, const ConstMatrix &x, const Matrix &jacobians);

} // namespace nodal
