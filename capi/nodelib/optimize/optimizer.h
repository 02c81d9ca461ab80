// What optimize() and opt_eval_*() do, for the rest of the library to call. These throw where those report.
#pragma once

#include <nodelib/optimize.h>

namespace nodal::nodelib {

// Throws if there is no engine, if a built-in one lacks memory or a part of the problem, or if a callback throws.
void run_optimizer(OPTIMIZER &opt);

// At `weights`, or at the current weights if that is null.
double evaluate_value(OPTIMIZER &opt, const double *weights = nullptr);
double evaluate_gradient(OPTIMIZER &opt, const double *weights = nullptr);

// Adds step times `direction` to the weights.
void move_weights(OPTIMIZER &opt, const double *direction, double step);

} // namespace nodal::nodelib
