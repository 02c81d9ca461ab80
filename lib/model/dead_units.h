// The hidden units that pruning has cut off. Only trained linear links are followed unit by unit: a unit that another
// kind of link touches counts as connected on that side.
#pragma once

#include "lib/model/model.h"

namespace nodal {

// For each unit of each layer, whether an unpruned weight reads it. Inputs and outputs always count.
std::vector<std::vector<char>> used_units(const Topology &topology, const Member &member);

// Prunes all weights of the units that nothing reads, and of those that read nothing, whose constant outputs go into
// their readers' biases. The net computes what it did before.
void remove_dead_units(const Topology &topology, Member &member);

} // namespace nodal
