/* Text files bring back every bit of every weight. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static void reload(const char *what, NN *nn) {
  double saved[64], loaded[64];
  NN *copy = nn_read("net");
  nn_get_weights(nn, saved);
  nn_get_weights(copy, loaded);
  check(what, !memcmp(saved, loaded, nn->numweights * sizeof *saved));
  nn_destroy(copy);
}

int main(void) {
  NN *nn = nn_create("6 7");
  unsigned k;

  nn_link(nn, "0 -l-> 1");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = ldexp(probe_noise(), 40 * ((int)k - 25));
  *nn->weights[0] = 4.9406564584124654e-324;
  *nn->weights[1] = -0.0;
  *nn->weights[2] = 1.7976931348623157e308;
  nn_write(nn, "net");
  reload("text", nn);
  nn_write_verbose(nn, "net");
  reload("verbose", nn);
  nn_destroy(nn);
  return 0;
}
