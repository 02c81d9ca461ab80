// The built-in line searches, as the engines call them.
#pragma once

#include "capi/nodelib/optimize/evaluation.h"

#include <optional>

namespace nodal::nodelib {

enum class Search { cubic, hybrid, golden };

// Which of them the optimizer's stepf is, if any.
std::optional<Search> built_in_search(const OPTIMIZER &opt);

// Does all that the exported search does, from `origin`, a copy of the current weights. `slope` is the gradient
// there times `direction`. It may be NaN for hybrid and golden, if the guess is positive.
double search_line(Search search, OPTIMIZER &opt, ConstVector origin, ConstVector direction, double slope,
                   double guess);

} // namespace nodal::nodelib
