// nn_solve, for the net builders to call.
#pragma once

#include "capi/nodelib/nn/net.h"

namespace nodal::nodelib {

// Fits one link, as nn_weighted_solve does, but throws where that reports an error.
void solve_link(Net &net, const RowSource &rows, size_t number, const double *pattern_weights = nullptr);

} // namespace nodal::nodelib
