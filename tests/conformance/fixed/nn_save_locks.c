/* Locks survive saving and loading. */
#include <nodelib.h>

#include "probe.h"

static int first_link_locked(NN *nn) {
  return nn && !nn->links[0]->need_grads && nn->links[1]->need_grads && nn->numweights == 4 &&
         !nn->layers[1].need_grads;
}

int main(void) {
  static const char *legacy[] = {"locked-text.nn", "locked-verbose.nn", "locked-binary.nn"};
  unsigned form;

  for (form = 0; form < 3; form++) {
    NN *nn = nn_create("2 3 1"), *copy;
    nn_link(nn, "0 -l-> 1");
    nn_link(nn, "1 -l-> 2");
    nn_init(nn, 1);
    nn_lock_link(nn, 0);
    if (form == 0) nn_write(nn, "net");
    if (form == 1) nn_write_verbose(nn, "net");
    if (form == 2) nn_write_binary(nn, "net");
    check("the saved net stays locked", first_link_locked(nn));
    copy = nn_read("net");
    check("the loaded net is locked", first_link_locked(copy));
    check("its locked weights are loaded", close_to(copy->links[0]->u[2][1], nn->links[0]->u[2][1], 1e-12));
    nn_destroy(nn);
    nn_destroy(copy);

    nn = nn_read(sample_path("LEGACY_FILES", legacy[form]));
    check(legacy[form], nn->numweights == 5 && !nn->links[1]->need_grads && nn->links[2]->need_grads);
    nn_destroy(nn);
  }
  return 0;
}
