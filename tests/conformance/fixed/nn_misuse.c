/* Slips that must not crash. Each runs in a process of its own. */
#include <nodelib.h>

#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

static double pattern[2] = {0.5, 0.25};

static NN *make(void) {
  NN *nn = nn_create("1 1");
  nn_link(nn, "0 -l-> 1");
  nn_init(nn, 1);
  return nn;
}

static int bad_lock(void) {
  NN *nn = make();
  nn_lock_link(nn, 400000000);
  return nn->numweights == 2;
}
static int bad_unlock(void) {
  NN *nn = nn_create("1 1");
  nn_unlock_link(nn, 0);
  return nn->numweights == 0;
}
static int destroy_null(void) {
  nn_destroy(NULL);
  return 1;
}
static int null_name(void) { return nn_set_actfunc(make(), 1, 0, NULL) == NULL; }
static int early_shutdown(void) {
  nn_shutdown();
  return make() != NULL;
}
static int double_shutdown(void) {
  nn_destroy(make());
  nn_shutdown();
  nn_shutdown();
  return make() != NULL;
}

static int hessian_fails(void) {
  double cells[4], *H[2] = {cells, cells + 2};
  return nn_hessian(make(), pattern, pattern + 1, H) == 1;
}

static int no_second_derivative(void) {
  NN_ACTFUNC *f = nn_find_actfunc("sin");
  nn_register_actfunc("tanh", f->func, f->deriv, NULL);
  return hessian_fails();
}

static int no_r_passes(void) {
  NN_NETFUNC *f = nn_find_netfunc("l");
  nn_register_netfunc("l", f->forward, f->backward, NULL, NULL, f->sanity);
  return hessian_fails();
}

static int reset_optimizer(void) {
  NN *nn = make();
  nn->info.train_set = dataset_create(&dsm_matrix_method, dsm_c_matrix(pattern, 1, 1, 1));
  nn->info.opt = OPTIMIZER_DEFAULT;
  nn->info.opt.engine = opt_gradient_descent;
  nn->info.opt.stepf = nn_lnsrch_search_then_converge;
  nn->info.opt.max_epochs = 1;
  nn->info.stc_eta_0 = nn->info.stc_tau = 1;
  return nn_train(nn) == 0 && nn->info.opt.stepsz == 0.5;
}

static void attempt(const char *what, int (*body)(void)) {
  int status = 1;
  pid_t child = fork();
  if (child == 0) _exit(!body());
  waitpid(child, &status, 0);
  check(what, status == 0);
}

int main(void) {
  ulog_threshold = ULOG_FATAL;
  attempt("locking a link that does not exist", bad_lock);
  attempt("unlocking a link that does not exist", bad_unlock);
  attempt("destroying NULL", destroy_null);
  attempt("a NULL activation name", null_name);
  attempt("shutdown before any use", early_shutdown);
  attempt("shutdown twice", double_shutdown);
  attempt("a missing second derivative", no_second_derivative);
  attempt("missing R passes", no_r_passes);
  attempt("an optimizer reset to its defaults", reset_optimizer);
  return 0;
}
