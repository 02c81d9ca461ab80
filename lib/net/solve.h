// Fits links into the output layer by linear least squares, with every other weight held.
#pragma once

#include "lib/data/row_source.h"
#include "lib/net/tile.h"
#include "lib/net/topology.h"

namespace nodal {

// A linear, diagonal or quadratic link with one source, and one destination whose nodes are linear outputs.
struct SolvedLink {
  size_t link;
  LinkType type;
  Vector weights; // receives the result
};

// Minimises the sum of squared errors, each pattern's multiplied by its entry in `pattern_weights` unless that is
// empty. Patterns with an input that is not finite are passed over; LeastSquares has the rules for other such values
// and for dependent columns. Throws, having changed no weight, if a pattern weight is bad or no pattern counts.
// A net that is not tileable needs `own_tile`, in the exposed layout.
void solve_links(const Topology &topology, std::span<const SolvedLink> solved, const RowSource &source,
                 ConstVector pattern_weights = {}, Tile *own_tile = nullptr);

} // namespace nodal
