/* OPTIMIZER_DEFAULT is declared writable, so it must be, and nn_create must copy what it holds now. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  NN *nn;
  OPTIMIZER_DEFAULT.max_epochs = 12;
  nn = nn_create("1 1");
  check("a new network sees the changed default", nn->info.opt.max_epochs == 12);
  nn_destroy(nn);
  return 0;
}
