/* nn_solve on well-conditioned problems, and its refusals. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 30 };
static double rows[ROWS * 5];

static void randomise(NN *nn) {
  unsigned i;
  for (i = 0; i < nn->numweights; i++) *nn->weights[i] = 1.5 * probe_noise();
}

static void show_link(const char *label, NN_LINK *link) {
  unsigned i;
  for (i = 0; i < link->numout; i++) show_all(label, link->u[i], link->numin);
  show_all("bias", link->a, link->numout);
}

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 3, 2, ROWS));
  DATASET *misfit = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 4, 1, ROWS));
  NN *nn = nn_create("(1 2) (2 2) 2");

  ulog_threshold = ULOG_FATAL; /* refusals are expected; their wording is not compared */
  tolerance(1e-8, 1e-10);
  probe_fill(rows, ROWS * 5, 2);
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_link(nn, "(0 1) -l-> 2");
  nn_link(nn, "(1 0) -d-> 2");
  randomise(nn);

  printf("output not linear %d\n", nn_solve(nn, set, 1));
  printf("link not linear %d\n", nn_solve(nn, set, 3));
  nn_set_actfunc(nn, 2, 0, "lin");
  printf("wrong dimensions %d %d\n", nn_solve(nn, misfit, 3), nn_solve_all(nn, misfit));
  printf("no such link %d\n", nn_solve(nn, set, 4));
  printf("hidden link %d\n", nn_solve(nn, set, 0));
  show_link("untouched", nn->links[1]);

  printf("beside other links %d\n", nn_solve(nn, set, 1));
  show_link("solved", nn->links[1]);
  show_link("other", nn->links[2]);
  show("info.error untouched", nn->info.error);
  show("error", nn_offline_test(nn, set, NULL));

  nn_lock_link(nn, 2);
  nn->info.subsample = 5, nn->info.opt.wdecay = 1, nn->info.error_function = opt_err_huber;
  printf("locked link from a slab, training settings ignored %d\n", nn_solve(nn, set, 2));
  show_link("solved", nn->links[2]);
  printf("still locked %d\n", !nn->links[2]->need_grads);

  nn_set_actfunc(nn, 2, 0, "tanh");
  printf("nothing to solve %d\n", nn_solve_all(nn, set));
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  dsm_destroy_matrix(dataset_destroy(misfit));
  return 0;
}
