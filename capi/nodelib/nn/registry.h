// The process-wide records of activation functions and net functions.
#pragma once

#include <nodelib/nn.h>

#include <string_view>

namespace nodal::nodelib {

// Null if there is none.
NN_ACTFUNC *find_activation(std::string_view name);
NN_NETFUNC *find_net_function(char letter);

} // namespace nodal::nodelib
