// From a program's error function pointer to the core's loss.
#pragma once

#include "lib/net/loss.h"

namespace nodal::nodelib {

// Built-in functions are recognised, and so run as vectors on any thread. Throws for null.
Loss loss_for(Loss::Custom error_function);

} // namespace nodal::nodelib
