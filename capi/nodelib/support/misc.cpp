// The two functions of misc.h that belong to no family.
#include "capi/nodelib/support/messages.h"

#include <nodelib/misc.h>

using namespace nodal::nodelib;

char *simple_basename(const char *str) { return const_cast<char *>(base_name(str)); }

void nodelib_version(void) { print(Level::info, "NODElib " NODELIB_VERSION " (" NODELIB_COPYRIGHT ")\n"); }
