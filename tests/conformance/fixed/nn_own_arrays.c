/* Passing one of the net's own arrays gives the same result as passing a copy of it. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  NN *nn = nn_create("2 3 2");
  double input[2] = {0.3, -0.9}, g[2] = {1, -0.5}, J[4], again[4], want;
  unsigned k;

  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();

  nn_forward(nn, input), want = nn->y[0];
  nn_forward(nn, nn->x);
  check("nn_forward on nn->x", close_to(nn->y[0], want, 1e-12));

  nn_jacobian(nn, input, J);
  nn_jacobian(nn, nn->x, again);
  check("nn_jacobian on nn->x", close_to(again[3], J[3], 1e-12));
  nn_forward(nn, input);
  input[0] = nn->y[0], input[1] = nn->y[1];
  nn_jacobian(nn, nn->y, again);
  nn_jacobian(nn, input, J);
  check("nn_jacobian on nn->y", close_to(again[3], J[3], 1e-12));

  nn_backward(nn, g), want = *nn->grads[0];
  nn_backward(nn, nn->dy);
  check("nn_backward on nn->dy", close_to(*nn->grads[0], want, 1e-12));

  nn_backward(nn, g);
  nn_Rforward(nn, g, NULL), want = nn->Ry[0];
  nn_Rforward(nn, nn->Rx, NULL);
  check("nn_Rforward on nn->Rx", close_to(nn->Ry[0], want, 1e-12));

  nn_Rbackward(nn, g), want = nn->links[0]->Rda[0];
  nn_Rbackward(nn, nn->Rdy);
  check("nn_Rbackward on nn->Rdy", close_to(nn->links[0]->Rda[0], want, 1e-12));
  nn_destroy(nn);
  return 0;
}
