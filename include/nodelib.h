/* The whole NODElib interface. */
#include "nodelib/nodelib.h"
