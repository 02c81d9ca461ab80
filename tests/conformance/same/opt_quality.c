/* Every engine with every line search must train at least as well as NODElib 1.31.2, within a margin.
   Compile with -DSHOW_MEDIANS=1 to see the figures. */
#include <nodelib.h>

#include "probe.h"

#ifndef SHOW_MEDIANS
#define SHOW_MEDIANS 0
#endif

enum { STARTS = 15, ROWS = 40 };
static const char *engine_name[] = {"gd", "pr", "fr", "dfp", "bfgs"}, *search_name[] = {"cubic", "hybrid", "golden"};
static void (*const engine[])(OPTIMIZER *, int) = {opt_gradient_descent, opt_conjgrad_pr, opt_conjgrad_fr,
                                                   opt_quasinewton_dfp, opt_quasinewton_bfgs};
static double (*const search[])(OPTIMIZER *, double *, double) = {opt_lnsrch_cubic, opt_lnsrch_hybrid,
                                                                  opt_lnsrch_golden};
static double curve_rows[ROWS][3], class_rows[ROWS][3], starts[STARTS][32];
static double w[2], g[2], *wp[] = {w, w + 1}, *gp[] = {g, g + 1};

static double rosenbrock(void *obj) {
  double valley = w[1] - w[0] * w[0];
  g[0] = -400 * valley * w[0] - 2 * (1 - w[0]), g[1] = 200 * valley;
  return 100 * valley * valley + (1 - w[0]) * (1 - w[0]);
}

static double descend_valley(OPTIMIZER *opt, const double *start) {
  w[0] = 2 * start[0], w[1] = 2 * start[1];
  opt->size = 2, opt->weights = wp, opt->grads = gp, opt->funcf = opt->gradf = rosenbrock;
  optimize(opt);
  return rosenbrock(NULL);
}

static double train(OPTIMIZER *opt, const double *start, double *rows, char *output) {
  NN *nn = nn_create("2 6 1");
  double error;
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_set_actfunc(nn, 2, 0, output);
  nn_set_weights(nn, (double *)start);
  nn->info.train_set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 2, 1, ROWS));
  opt->owner = nn;
  nn->info.opt = *opt;
  nn_train(nn);
  *opt = nn->info.opt;
  error = nn_offline_test(nn, nn->info.train_set, NULL);
  dsm_destroy_matrix(dataset_destroy(nn->info.train_set));
  nn_destroy(nn);
  return error;
}

static double fit_curve(OPTIMIZER *opt, const double *start) { return train(opt, start, curve_rows[0], "linear"); }

static double fit_classes(OPTIMIZER *opt, const double *start) {
  opt->wdecay = 1e-4;
  train(opt, start, class_rows[0], "tanh");
  return opt->error; /* with the decay term, which is what was minimised */
}

static const struct {
  const char *name;
  double (*run)(OPTIMIZER *, const double *);
  unsigned epochs;
  double margin, good_enough, median[5][3]; /* the medians of NODElib 1.31.2, by engine and search */
} problem[] = {
    {"rosenbrock",
     descend_valley,
     60,
     10,
     1e-10,
     {{1.31e-03, 1.85e+00, 4.16e-02},
      {5.38e-27, 1.23e-32, 3.05e-08},
      {5.73e-20, 1.15e-27, 4.73e-12},
      {0, 0, 0},
      {0, 0, 0}}},
    {"curve",
     fit_curve,
     80,
     1.5,
     0,
     {{8.40e-03, 1.22e-02, 9.50e-03},
      {1.01e-03, 1.65e-03, 1.51e-03},
      {1.31e-02, 1.20e-02, 1.34e-02},
      {1.69e-02, 1.77e-02, 1.57e-02},
      {1.21e-03, 1.75e-03, 1.29e-03}}},
    {"classes",
     fit_classes,
     80,
     1.15,
     0,
     {{1.59e-02, 1.56e-02, 1.59e-02},
      {1.33e-02, 1.45e-02, 1.34e-02},
      {1.59e-02, 1.72e-02, 1.73e-02},
      {3.04e-02, 2.20e-02, 3.94e-02},
      {1.53e-02, 1.55e-02, 1.55e-02}}},
};

static int ascending(const void *a, const void *b) {
  return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}
static double median(double *values) { return qsort(values, STARTS, sizeof *values, ascending), values[STARTS / 2]; }

int main(void) {
  unsigned p, e, s, i;
  for (i = 0; i < ROWS; i++) {
    double x = probe_noise(), y = probe_noise();
    curve_rows[i][0] = class_rows[i][0] = x, curve_rows[i][1] = class_rows[i][1] = y;
    curve_rows[i][2] = sin(3 * x) * cos(2 * y), class_rows[i][2] = x * x + y * y < 0.6 ? 0.9 : -0.9;
  }
  for (i = 0; i < STARTS; i++) probe_fill(starts[i], 32, 1);

  for (p = 0; p < 3; p++)
    for (e = 0; e < 5; e++)
      for (s = 0; s < 3; s++) {
        double errors[STARTS], funcs[STARTS], grads[STARTS];
        char label[64];
        for (i = 0; i < STARTS; i++) {
          OPTIMIZER opt = OPTIMIZER_DEFAULT;
          opt.engine = engine[e], opt.stepf = search[s], opt.min_epochs = opt.max_epochs = problem[p].epochs;
          errors[i] = problem[p].run(&opt, starts[i]);
          if (isnan(errors[i])) errors[i] = INFINITY;
          funcs[i] = opt.fcalls, grads[i] = opt.gcalls;
        }
        snprintf(label, sizeof label, "%s %s %s", problem[p].name, engine_name[e], search_name[s]);
        if (SHOW_MEDIANS)
          printf("%s error %.2e fcalls %.0f gcalls %.0f\n", label, median(errors), median(funcs), median(grads));
        check(label, median(errors) <= fmax(problem[p].margin * problem[p].median[e][s], problem[p].good_enough));
      }
  return 0;
}
