// Fits and prunes. If either throws, the state is fit only to be discarded.
#pragma once

#include "lib/model/model.h"
#include "lib/model/settings.h"

namespace nodal {

// Starts afresh from the seed, unless the settings ask for a warm start, or the model was adopted or has been pruned.
FitReport fit(ModelState &state, const Rows &rows, const FitSettings &settings);

// Fits from the present weights, if there are any, while it brings each member down to at most `keep` weights.
FitReport prune(ModelState &state, const Rows &rows, size_t keep, FitSettings settings);

} // namespace nodal
