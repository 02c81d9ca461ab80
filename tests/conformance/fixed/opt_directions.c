/* Quasi-Newton directions use the newest curvature, and no engine stays stuck after a dead epoch. */
#include <nodelib.h>

#include "probe.h"

enum { N = 4 };
static double w[N], g[N], *wp[N], *gp[N], centre;
static const double curvature[N] = {1, 3, 8, 20};
static int all_downhill;

static double bowl(void *obj) {
  double sum = 0;
  unsigned i;
  for (i = 0; i < N; i++) g[i] = curvature[i] * (w[i] - centre), sum += g[i] * (w[i] - centre) / 2;
  return sum;
}

/* Goes aux1 times as far as the lowest point of the line. */
static double scaled_search(OPTIMIZER *opt, double *dir, double guess) {
  double slope = 0, bend = 0, step;
  unsigned i;
  for (i = 0; i < N; i++) slope += g[i] * dir[i], bend += curvature[i] * dir[i] * dir[i];
  all_downhill &= slope < 0;
  step = bend > 0 ? -opt->aux1 * slope / bend : 0;
  for (i = 0; i < N; i++) w[i] += step * dir[i];
  opt_eval_func(opt, NULL);
  return step;
}

static int move_the_goal(void *obj) { return centre = 2, 0; }

static OPTIMIZER start(void (*engine)(OPTIMIZER *, int), unsigned epochs) {
  OPTIMIZER opt = OPTIMIZER_DEFAULT;
  unsigned i;
  for (i = 0; i < N; i++) w[i] = 3.0 - i, wp[i] = &w[i], gp[i] = &g[i];
  centre = 0.5, all_downhill = 1;
  opt.size = N, opt.weights = wp, opt.grads = gp, opt.funcf = opt.gradf = bowl;
  opt.engine = engine, opt.stepf = scaled_search, opt.aux1 = 1, opt.min_epochs = opt.max_epochs = epochs;
  return opt;
}

int main(void) {
  void (*engine[])(OPTIMIZER *, int) = {opt_conjgrad_pr, opt_conjgrad_fr, opt_quasinewton_dfp, opt_quasinewton_bfgs};
  const char *name[] = {"pr", "fr", "dfp", "bfgs"};
  unsigned e, i;

  for (e = 0; e < 4; e++) {
    OPTIMIZER opt = start(engine[e], N);
    printf("%s\n", name[e]);
    optimize(&opt);
    check("a quadratic takes N exact searches", opt.error < 1e-18);

    opt = start(engine[e], 8), opt.aux1 = 1.9;
    optimize(&opt);
    check("directions stay downhill after overshoots", all_downhill);

    opt = start(engine[e], 40), opt.stepf = opt_lnsrch_cubic, opt.hook = move_the_goal;
    for (i = 0; i < N; i++) w[i] = centre;
    optimize(&opt);
    check("resumes after an epoch with zero gradient", opt.error < 1e-6);
  }
  return 0;
}
