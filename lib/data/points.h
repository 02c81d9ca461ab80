// The inputs of a row source as points in space, less those with a coordinate that is not finite.
#pragma once

#include "lib/base/function_ref.h"
#include "lib/data/row_source.h"

namespace nodal {

// All the points, one a row: in place if they lie in memory with none to leave out, otherwise copied to `room`.
ConstMatrix finite_points(const RowSource &source, Buffer &room);

// Shows them a block at a time, in order, each point as a column. `visit` may overwrite the block.
void visit_finite_points(const RowSource &source, FunctionRef<void(const Matrix &)> visit);

} // namespace nodal
