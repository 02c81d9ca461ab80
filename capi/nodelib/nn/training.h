// What the optimizer may know about the objective that nn_train gives it.
#pragma once

#include "lib/linalg/matrix.h"

#include <nodelib/optimize.h>

namespace nodal::nodelib {

// Whether funcf and gradf are the ones that nn_train installs.
bool is_net_objective(const OPTIMIZER &opt);

// Whether they are, and an evaluation involves no state, randomness or code of the program's.
bool is_repeatable(const OPTIMIZER &opt);

// Whether haltf is null, or is nn_train's and has no test set to run.
bool is_net_haltf_idle(const OPTIMIZER &opt);

// The Gauss-Newton matrix of such an objective, without weight decay, in the lower triangle of b.
void net_gauss_newton(OPTIMIZER &opt, const Matrix &b);

} // namespace nodal::nodelib
