// The loss and first derivatives of one pattern. On-line training of a small net would spend a third of its time on
// a sweep's planning, transposing and merging, none of which one pattern needs.
#pragma once

#include "lib/net/evaluate.h"

namespace nodal {

// Keeps its memory for the next run. The graph is tileable.
class SinglePass {
public:
  // Gives the error times `weight`, and that product's derivatives. Of `wanted`, the last pattern is not stored.
  double run(const Graph &graph, const Loss &loss, ConstVector x, ConstVector targets, double weight,
             const Wanted &wanted);

private:
  Buffer storage_;
  Tile tile_;
  WeightMap gradient_;
};

} // namespace nodal
