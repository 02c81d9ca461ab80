/* Evaluation, weight decay, stochastic seeding and gradient descent: all exact. */
#include <nodelib.h>

#include "probe.h"

static double w[3], g[3];
static double *wp[] = {&w[2], &w[0], &w[1]}, *gp[] = {&g[2], &g[0], &g[1]};
static OPTIMIZER opt;

static double bowl(void *obj) {
  double pull = opt.stochastic ? random() % 100 / 100.0 : 0.5;
  g[0] = 2 * (w[0] - pull) + w[1], g[1] = w[0] + 6 * w[1], g[2] = sinh(w[2]);
  return (w[0] - pull) * (w[0] - pull) + w[0] * w[1] + 3 * w[1] * w[1] + cosh(w[2]);
}

static int report(void *label) {
  double numbers[] = {opt.error, opt.gradmag, opt.stepsz, w[0], w[1], w[2], g[0], g[1], g[2]};
  printf("%s calls %u %u seed %u", (char *)label, opt.fcalls, opt.gcalls, opt.seed);
  show_all("", numbers, 9);
  return 0;
}

static void prepare(char *label) {
  w[0] = 2, w[1] = -1, w[2] = 0.7;
  opt = OPTIMIZER_DEFAULT;
  opt.size = 3, opt.weights = wp, opt.grads = gp, opt.funcf = opt.gradf = bowl, opt.obj = label;
  opt.engine = opt_gradient_descent, opt.stepf = NULL, opt.hook = report;
  opt.min_epochs = opt.max_epochs = 4;
}

static double own_search(OPTIMIZER *self, double *dir, double guess) {
  unsigned i;
  show("guess", guess);
  show_all("direction", dir, 3);
  for (i = 0; i < 3; i++) *self->weights[i] += (guess + 1) * dir[i];
  return guess + 1;
}

static void search_then_converge(void) {
  double rows[8][3], weights[5];
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 2, 1, 8));
  NN *nn = nn_create("2 1 1");
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  probe_fill(weights, 5, 1);
  probe_fill((double *)rows, 24, 1);
  nn_set_weights(nn, weights);
  nn->info.train_set = set, nn->info.stc_eta_0 = 3, nn->info.stc_tau = 2.5;
  nn->info.opt.engine = opt_gradient_descent, nn->info.opt.stepf = nn_lnsrch_search_then_converge;
  nn->info.opt.rate = 0.1, nn->info.opt.min_epochs = nn->info.opt.max_epochs = 7;
  nn_train(nn);
  nn_get_weights(nn, weights);
  show_all("search-then-converge", weights, 5);
  show("error", nn->info.opt.error);
  show("stepsz", nn->info.opt.stepsz);
  printf("calls %u %u\n", nn->info.opt.fcalls, nn->info.opt.gcalls);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
}

int main(void) {
  double point[] = {0.1, 0.2, 0.3};

  prepare("");
  opt.wdecay = 0.25;
  show("func", opt_eval_func(&opt, NULL));
  report("func");
  show("grad", opt_eval_grad(&opt, point));
  report("grad");
  opt.stochastic = 1, opt.seed = 11;
  show("seeded", opt_eval_func(&opt, point));
  show("again", opt_eval_grad(&opt, NULL));
  report("seeded");
  printf("next random %ld\n", random());

  prepare("default");
  opt.stepsz = 9;
  optimize(&opt);
  check("working memory released", opt.internal == NULL);
  opt.obj = "momentum-restarts";
  optimize(&opt);
  prepare("decay");
  opt.wdecay = 0.3, opt.rate = 0.1, opt.momentum = 0.5;
  optimize(&opt);
  prepare("stochastic");
  opt.stochastic = 1, opt.seed = 5, opt.rate = 0.05;
  optimize(&opt);
  prepare("own-search");
  opt.stepf = own_search, opt.stepsz = 2;
  optimize(&opt);
  search_then_converge();
  return 0;
}
