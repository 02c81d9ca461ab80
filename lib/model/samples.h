// The caller's rows as training sees them: checked, chosen and scaled.
#pragma once

#include "lib/data/row_source.h"
#include "lib/model/model.h"

namespace nodal {

// Throws, naming the row and column of the first value that is not finite.
void check_finite(const ConstMatrix &values, const char *name);

// Throws unless the rows suit the model. Returns the numbers of those that have some weight and some target, of which
// there is at least one. `kind` begins the arrays' names in messages.
std::vector<size_t> usable_rows(const ModelState &state, const Rows &rows, const char *kind);

// The weighted mean and standard deviation of each column over the chosen rows, passing over NaNs.
std::vector<Scale> measure_scales(const ConstMatrix &values, const ConstMatrix &weights,
                                  std::span<const size_t> chosen);

// A scaled copy of the chosen rows, in that order. Row weights are brought to a mean of 1.
Rows scale_rows(const ModelState &state, const Rows &rows, std::span<const size_t> chosen, Buffer &room);

// The chosen rows as they are.
Rows gather_rows(const Rows &rows, std::span<const size_t> chosen, Buffer &room);

} // namespace nodal
