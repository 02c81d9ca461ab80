/* A program may store to link->need_grads itself. */
#include <nodelib.h>

#include "probe.h"

static NN *make(void) {
  NN *nn = nn_create("1 2 1");
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_init(nn, 1);
  return nn;
}

int main(void) {
  double pattern[2] = {0.5, 0.25}, flat[16], before;
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(pattern, 1, 1, 1));
  NN *nn = make();

  nn_lock_link(nn, 0);
  nn->links[0]->need_grads = 1;
  flat[nn->numweights] = 77;
  nn_get_weights(nn, flat);
  check("nn_get_weights stays within numweights", nn->numweights == 3 && flat[3] == 77);
  before = nn->links[0]->u[0][0];
  nn->info.train_set = set;
  nn->info.opt.engine = opt_gradient_descent;
  nn->info.opt.stepf = NULL;
  nn->info.opt.max_epochs = 1;
  nn_train(nn);
  check("a link unlocked by hand is trained", nn->numweights == 7 && nn->links[0]->u[0][0] != before);
  nn_destroy(nn);

  nn = make();
  nn->links[0]->need_grads = 0;
  nn_write_binary(nn, "net");
  check("saving leaves the count alone", nn->numweights == 7);
  nn_unlock_link(nn, 0);
  check("unlocking counts the link once", nn->numweights == 7);
  before = nn->links[0]->u[0][0];
  nn_destroy(nn);
  nn = nn_read("net");
  check("the saved weights are right", nn && nn->links[0]->u[0][0] == before);
  if (nn) nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
