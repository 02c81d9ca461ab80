/* A program that includes <nn.h> and nothing else. */
#include <nn.h>

int main(void) {
  double input = 3, weights[] = {2, 2};
  NN *nn = nn_create("1 1");
  int right;

  nn_link(nn, "0 -l-> 1");
  nn_set_actfunc(nn, 1, 0, "linear");
  nn_set_weights(nn, weights);
  nn_forward(nn, &input);
  right = nn->y[0] == 8;
  nn_destroy(nn);
  return !right;
}
