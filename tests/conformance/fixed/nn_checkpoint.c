/* Saving from a training hook, or a lock call that changes nothing, does not disturb training. */
#include <nodelib.h>

#include "probe.h"

static double table[20][3];

static int save_text(void *nn) { return nn_write(nn, "net"); }
static int save_binary(void *nn) { return nn_write_binary(nn, "net"); }
static int unlock_again(void *nn) { return nn_unlock_link(nn, 0), 0; }

static double trained_error(DATASET *set, int (*hook)(void *)) {
  NN *nn = nn_create("2 3 1");
  double error;
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_link(nn, "0 -l-> 2");
  srandom(2);
  nn_init(nn, 1);
  nn->info.train_set = set;
  nn->info.opt.engine = opt_gradient_descent;
  nn->info.opt.stepf = NULL;
  nn->info.opt.hook = hook;
  nn->info.opt.min_epochs = nn->info.opt.max_epochs = 9;
  nn_train(nn);
  error = nn_offline_test(nn, set, NULL);
  nn_destroy(nn);
  return error;
}

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 2, 1, 20));
  double undisturbed;

  probe_fill(&table[0][0], 60, 1);
  undisturbed = trained_error(set, NULL);
  check("nn_write", close_to(trained_error(set, save_text), undisturbed, 1e-12));
  check("nn_write_binary", close_to(trained_error(set, save_binary), undisturbed, 1e-12));
  check("nn_unlock_link", close_to(trained_error(set, unlock_again), undisturbed, 1e-12));
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
