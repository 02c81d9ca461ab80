/* Registering activation functions, replacing built-in ones, and shutting down. */
#include <nodelib.h>

#include "probe.h"

void nn_shutdown_actfuncs(void);
void nn_shutdown_netfuncs(void);

enum { ROWS = 2333 };
static double table[ROWS][5];
static DATASET *set;
static _Thread_local int on_main_thread;
static int strayed;

static double softplus(double x) {
  strayed |= !on_main_thread;
  return log1p(exp(x));
}
static double softplus_1(double x, double y) {
  (void)y;
  strayed |= !on_main_thread;
  return 1 / (1 + exp(-x));
}
static double softplus_2(double x, double y, double d) {
  (void)x, (void)y;
  return d * (1 - d);
}
static double softsign(double x) { return x / (1 + fabs(x)); }
static double softsign_1(double x, double y) {
  (void)x;
  return (1 - fabs(y)) * (1 - fabs(y));
}

static NN *make(char *hidden) {
  NN *nn = nn_create("3 (5 4) 2");
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_set_actfunc(nn, 1, 0, hidden);
  nn_set_actfunc(nn, 1, 1, "logistic");
  srandom(1);
  nn_init(nn, 0.7);
  return nn;
}

static void report(const char *label, NN *nn) {
  double v[3];
  v[0] = nn_offline_grad(nn, set, NULL);
  v[1] = nn->links[0]->du[2][1];
  v[2] = nn->links[0]->du[7][0];
  show_all(label, v, 3);
}

int main(void) {
  NN_ACTFUNC *record = nn_find_actfunc("tanh");
  double v[64];
  NN *nn;

  on_main_thread = 1;
  probe_fill(&table[0][0], 5 * ROWS, 1);
  set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 3, 2, ROWS));
  nn_register_actfunc("soft plus", softplus, softplus_1, softplus_2);
  nn = make("soft plus");
  report("user", nn);
  probe_fill(v, 64, 1);
  nn_Hv(nn, table[0], table[0] + 3, v);
  nn_get_Rgrads(nn, v);
  show_all("Hv", v, 12);

  nn_register_actfunc("sigmoid", softsign, softsign_1, NULL);
  report("other alias replaced", nn);
  nn_register_actfunc("tanh", softsign, softsign_1, NULL);
  printf("in place %d %d\n", record == nn_find_actfunc("tanh"), record->func == softsign);
  report("tanh replaced", nn);
  nn_register_actfunc("none", softplus, softplus_1, softplus_2);
  report("none replaced", nn);
  record = nn_find_actfunc("cos");
  nn_register_actfunc("soft plus", record->func, record->deriv, record->second_deriv);
  report("built-in under another name", nn);
  printf("strayed %d\n", strayed);

  nn_shutdown();
  nn_destroy(nn);
  printf("forgotten %d\n", !nn_find_actfunc("soft plus"));
  nn = make("sigmoid");
  report("restored", nn);
  nn_destroy(nn);
  nn_shutdown_actfuncs();
  nn_shutdown_netfuncs();
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
