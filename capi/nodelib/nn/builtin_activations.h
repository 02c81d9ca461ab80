// The built-in activation functions as C function pointers, and the way back from those.
#pragma once

#include "lib/net/activations.h"

namespace nodal::nodelib {

struct BuiltinActivation {
  const char *name;
  Function function;
  ScalarActivation::Functions pointers;
};

// Of the names of one function, the usual one comes first.
std::span<const BuiltinActivation> builtin_activations();

// Null for a program's own function.
const BuiltinActivation *find_builtin_activation(double (*value)(double));

} // namespace nodal::nodelib
