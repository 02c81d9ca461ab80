/* NODElib's interface without enough memory: an error through ulog, the call's failure value, and no change. */
#include "tests/host/failing_allocator.h"
#include "tests/host/jobs.h"
#include "tests/support/suite.h"

#include <nodelib.h>
#include <string.h>

enum { INPUTS = 3, ROWS = 24, MANY_ROWS = 20000, MAX_WEIGHTS = 64 };

static int variant;
static struct samples data;
static DATASET *set;

static void on_message(char *message) { note_report(message); }

static void open_set(unsigned rows) {
  DSM_MATRIX *matrix = NULL;
  ATTEMPT(matrix = dsm_c_matrices(data.x, data.targets, INPUTS, 1, rows));
  ATTEMPT(set = dataset_create(&dsm_matrix_method, matrix));
}

static void close_set(void) { dsm_destroy_matrix(dataset_destroy(set)); }

static double weight_sum(const NN *nn) {
  double sum = 0;
  for (unsigned i = 0; i < nn->numweights; i++) sum += (i + 1) * *nn->weights[i];
  return sum;
}

static void set_weights(NN *nn) {
  for (unsigned i = 0; i < nn->numweights; i++) *nn->weights[i] = 0.4 * data.x[i];
}

static NN *plain_net(int hidden) {
  NN *nn = nn_create("%d %d 1", INPUTS, hidden);
  nn_link(nn, "0 -l-> 1"), nn_link(nn, "1 -l-> 2"), nn_set_actfunc(nn, 2, 0, "linear");
  set_weights(nn);
  return nn;
}

/* Destroys the net. */
static double fingerprint(NN *nn) {
  nn_forward(nn, data.x);
  double result = nn->y[0] + weight_sum(nn);
  nn_destroy(nn);
  return result;
}

static double build(void) {
  static const char *const links[] = {"0 -q-> (1 0)", "0 -e-> (1 1)", "(1 0)(1 1) -p-> 2", "2 -s-> 2", "2 -l-> 3"};
  nn_shutdown(); /* so that the tables of names are made again */
  NN *nn = NULL;
  ATTEMPT(nn = nn_create("%d (2 2) 2 1", INPUTS));
  ATTEMPT(nn_set_actfunc(nn, 1, 1, "exp(-x)"));
  for (unsigned i = 0; i < sizeof links / sizeof *links; i++) {
    unsigned count = nn->numweights;
    double sum = weight_sum(nn);
    ATTEMPT(nn_link(nn, links[i])) ck_assert(nn->numlinks == i && nn->numweights == count && weight_sum(nn) == sum);
    set_weights(nn);
  }
  ATTEMPT((nn_lock_link(nn, 1), nothing_reported())) ck_assert(nn->links[1]->need_grads);
  ATTEMPT((nn_forward(nn, data.x), nothing_reported()));
  return fingerprint(nn);
}

static double differentiate(void) {
  open_set(variant ? MANY_ROWS : ROWS);
  NN *nn = plain_net(6);
  double error = 0, values[MAX_WEIGHTS][MAX_WEIGHTS], *hessian[MAX_WEIGHTS], jacobian[INPUTS];
  for (int i = 0; i < MAX_WEIGHTS; i++) hessian[i] = values[i];
  ATTEMPT((error = nn_offline_grad(nn, set, NULL)) != -1) ck_assert(*nn->grads[0] == 0);
  error += *nn->grads[0];
  ATTEMPT((nn_jacobian(nn, data.x, jacobian), nothing_reported()));
  values[1][2] = 0;
  if (!variant) ATTEMPT(nn_offline_hessian(nn, set, hessian) == 0);
  close_set();
  return fingerprint(nn) + error + jacobian[0] + values[1][2];
}

static void (*const engines[])(OPTIMIZER *, int) = {opt_gradient_descent, opt_conjgrad_pr, opt_quasinewton_bfgs,
                                                    opt_levenberg_marquardt};

static double after_epoch[4];

static int remember_epoch(void *nn) {
  after_epoch[((NN *)nn)->info.opt.epoch] = nothing_reported() ? weight_sum(nn) : 0;
  return 0;
}

static double train(void) {
  open_set(ROWS);
  NN *nn = plain_net(3);
  OPTIMIZER settings = nn->info.opt;
  settings.engine = engines[variant], settings.max_epochs = 3, settings.hook = remember_epoch;
  nn->info.opt = settings;
  nn->info.train_set = set;
  memset(after_epoch, 0, sizeof after_epoch);
  after_epoch[0] = weight_sum(nn);
  ATTEMPT(nn_train(nn) == 0) {
    int last = 3;
    while (after_epoch[last] == 0) last--;
    ck_assert_msg(weight_sum(nn) == after_epoch[last], "the weights are not those of the last whole epoch");
    set_weights(nn);
    nn->info.opt = settings;
  }
  close_set();
  return fingerprint(nn);
}

static double solve(void) {
  open_set(variant == 2 ? MANY_ROWS / 4 : ROWS);
  NN *nn = plain_net(variant == 2 ? 12 : 3);
  double before = weight_sum(nn);
  ATTEMPT((variant == 1 ? nn_solve_all(nn, set) : nn_solve(nn, set, 1)) == 0) ck_assert(weight_sum(nn) == before);
  close_set();
  return fingerprint(nn);
}

static double build_from_data(void) {
  open_set(ROWS);
  NN *nn = NULL;
  srandom(1);
  ATTEMPT(nn = (variant ? nn_create_smlp : nn_create_rbf)(3, 0.5, set)) srandom(1);
  close_set();
  return fingerprint(nn);
}

static double save_and_load(void) {
  int (*const writers[])(NN *, const char *) = {nn_write, nn_write_verbose, nn_write_binary};
  NN *nn = plain_net(2);
  write_previous("net");
  ATTEMPT(writers[variant](nn, "net") == 0) check_previous("net");
  nn_destroy(nn);
  ATTEMPT(nn = nn_read("net"));
  return fingerprint(nn);
}

static double keep_series(void) {
  SERIES *series = NULL;
  ATTEMPT(series = series_create());
  for (unsigned i = 0; i < 3; i++)
    ATTEMPT((series_append_pat(series, data.x, 40), nothing_reported())) ck_assert(array_size(series->data) == 40 * i);
  write_previous("series");
  ATTEMPT(series_write_ascii(series, "series") == 0) check_previous("series");
  series_destroy(series);
  ATTEMPT(series = series_read_ascii("series"));
  double average = series_average(series);
  series_destroy(series);
  return average;
}

static double support_vectors(void) {
  open_set(ROWS);
  SMORCH settings = SMORCH_DEFAULT;
  settings.data = set, settings.kernel = svm_kernel_gauss, settings.aux = 1;
  settings.regression = 1, settings.regeps = 0.1, settings.C = 1;
  SVM *svm = NULL;
  ATTEMPT(svm = smorch_train(&settings)) ck_assert_ptr_null(settings.alpha);
  xfree(settings.alpha);
  close_set();
  write_previous("svm");
  ATTEMPT(svm_write(svm, "svm") == 0) check_previous("svm");
  svm_destroy(svm);
  ATTEMPT(svm = svm_read("svm"));
  double output = 0;
  ATTEMPT((output = svm_output(svm, data.x), nothing_reported()));
  svm_destroy(svm);
  return output;
}

static const struct {
  double (*run)(void);
  int variant;
} scenarios[] = {
    {build, 0},           {differentiate, 0},   {differentiate, 1}, {train, 0},         {train, 1},
    {train, 2},           {train, 3},           {solve, 0},         {solve, 1},         {solve, 2},
    {build_from_data, 0}, {build_from_data, 1}, {save_and_load, 0}, {save_and_load, 1}, {save_and_load, 2},
    {keep_series, 0},     {support_vectors, 0},
};

START_TEST(every_failure_is_clean) {
  xalloc_fail_on_null = 0;
  for (int level = ULOG_WARN; level <= ULOG_ERROR; level++)
    ulog_redirect_fp(level, NULL), ulog_redirect_hook(level, on_message);
  data = new_samples(MANY_ROWS, INPUTS, 1);
  variant = scenarios[_i].variant;
  fail_each_allocation(scenarios[_i].run, 1000);
  free(data.x);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, every_failure_is_clean, 0, sizeof scenarios / sizeof *scenarios);
}
