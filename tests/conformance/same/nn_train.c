/* nn_train's checks and wiring, with an engine that takes plain gradient steps. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 2129 };
static double table[ROWS][3];

static void descend(OPTIMIZER *opt, int state) {
  double direction[32];
  unsigned k;
  if (state != 1) return;
  opt_eval_grad(opt, NULL);
  for (k = 0; k < opt->size; k++) direction[k] = -*opt->grads[k];
  opt->stepsz = opt->stepf(opt, direction, 123);
}

static int watch(void *object) {
  NN *nn = object;
  printf("epoch %u calls %u %u step %.12e error %.12e %.12e\n", nn->info.opt.epoch, nn->info.opt.fcalls,
         nn->info.opt.gcalls, nn->info.opt.stepsz, nn->info.opt.error, nn->info.error);
  return 0;
}

static int halt_at_once(void *object) { return object != NULL; }

static DATASET *view(unsigned first, unsigned inputs, unsigned rows) {
  return dataset_create(&dsm_matrix_method, dsm_c_matrix(table[first], inputs, 3 - inputs, rows));
}

int main(void) {
  DATASET *sets[3] = {view(0, 2, 2001), view(2001, 2, ROWS - 2001), view(0, 1, 10)};
  NN *nn = nn_create("2 3 1");
  OPTIMIZER *opt = &nn->info.opt;
  double w[32];
  unsigned k;

  ulog_threshold = ULOG_FATAL;
  probe_fill(&table[0][0], 3 * ROWS, 1);
  for (k = 0; k < ROWS; k++) table[k][2] = 0.5 * table[k][0] - 0.3 * table[k][1];
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();

  printf("no set %d\n", nn_train(nn));
  nn->info.train_set = sets[2];
  printf("misfit training set %d\n", nn_train(nn));
  nn->info.train_set = sets[0], nn->info.test_set = sets[2];
  printf("misfit test set %d\n", nn_train(nn));
  nn->info.test_set = NULL, opt->engine = NULL;
  printf("no engine %d\n", nn_train(nn));

  opt->engine = descend, opt->stepf = nn_lnsrch_search_then_converge;
  opt->hook = watch, opt->haltf = halt_at_once;
  nn->info.stc_eta_0 = 0.4, nn->info.stc_tau = 2.5;
  printf("no epochs %d\n", nn_train(nn));
  printf("wired %u %d %d %d %d\n", opt->size, opt->weights == nn->weights, opt->grads == nn->grads, opt->obj == nn,
         opt->haltf(nn));
  show("funcf", opt->funcf(nn));
  show("gradf", opt->gradf(nn));

  opt->min_epochs = opt->max_epochs = 5;
  printf("trained %d\n", nn_train(nn));
  nn_lock_link(nn, 0);
  nn->info.test_set = sets[1];
  printf("locked, with a test set %d\n", nn_train(nn));
  printf("size %u\n", opt->size);
  show("training error", opt->error);
  show("test error", nn->info.error);

  nn_unlock_link(nn, 0);
  nn->info.test_set = NULL, nn->info.subsample = 1;
  srandom(5);
  printf("online %d\n", nn_train(nn));
  nn_get_weights(nn, w);
  show_all("weights", w, nn->numweights);
  nn_destroy(nn);
  for (k = 0; k < 3; k++) dsm_destroy_matrix(dataset_destroy(sets[k]));
  return 0;
}
