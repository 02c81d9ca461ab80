/* nn_Hv leaves v in nn->Rweights and H.v in nn->Rgrads. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

int main(void) {
  NN *nn = nn_create("2 3 1");
  double input[2] = {0.3, -0.9}, target = 0.5, v[13], product[13];
  unsigned k;

  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  for (k = 0; k < 13; k++) *nn->weights[k] = probe_noise();
  probe_fill(v, 13, 1);
  nn_Hv(nn, input, &target, v);
  nn_get_Rgrads(nn, product);
  check("Rweights holds v", nn->Rweights && !memcmp(nn->Rweights, v, sizeof v));
  check("Rgrads holds the product", nn->Rgrads && !memcmp(nn->Rgrads, product, sizeof product));
  if (nn->Rgrads) {
    nn_Hv(nn, input, &target, product);
    nn_get_Rgrads(nn, product);
    nn_Hv(nn, input, &target, v);
    nn_Hv(nn, input, &target, nn->Rgrads);
    check("the product can be fed straight back", !memcmp(nn->Rgrads, product, sizeof product));
  }
  nn_destroy(nn);
  return 0;
}
