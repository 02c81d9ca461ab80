/* For programs that include <nn.h>. The name is too general for a shared folder, so only nodelib.pc names this one. */
#include "../nodelib.h"
