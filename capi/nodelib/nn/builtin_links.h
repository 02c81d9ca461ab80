// The built-in net functions as NN_NETFUNC records, and the way back from those.
//
// A pass runs their kernels directly. The records are for programs that build net functions out of them.
#pragma once

#include "lib/net/links.h"

#include <nodelib/nn.h>

namespace nodal::nodelib {

struct BuiltinLink {
  LinkType type;
  int array_bits;
  NN_NETFUNC record;
};

std::span<const BuiltinLink> builtin_links();

// By the link's `forward` function. Null for a program's own.
const BuiltinLink *find_builtin_link(const NN_LINK &link);

} // namespace nodal::nodelib
