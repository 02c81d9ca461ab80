/* A line search backs away from NaN, and ends with finite weights on a slope that has no bottom. */
#include <nodelib.h>

#include "probe.h"

static double w, g, *wp = &w, *gp = &g;
static unsigned evaluations;

static double counted(double value) {
  if (++evaluations > 500) check("ends within 500 evaluations", 0), exit(0);
  return value;
}
static double barrier(void *obj) { return g = 1 - 1 / w, counted(w - log(w)); } /* lowest at 1, NaN below 0 */
static double slope(void *obj) { return g = 1, counted(w); }

static OPTIMIZER start(double (*objective)(void *)) {
  OPTIMIZER opt = OPTIMIZER_DEFAULT;
  opt.size = 1, opt.weights = &wp, opt.grads = &gp, opt.funcf = opt.gradf = objective;
  w = 5, evaluations = 0;
  opt_eval_grad(&opt, NULL);
  evaluations = 0;
  return opt;
}

int main(void) {
  double (*search[])(OPTIMIZER *, double *, double) = {opt_lnsrch_golden, opt_lnsrch_hybrid, opt_lnsrch_cubic};
  const char *name[] = {"golden backs away from NaN", "hybrid backs away from NaN", "cubic backs away from NaN"};
  double dir = -1;
  unsigned s;

  for (s = 0; s < 3; s++) {
    OPTIMIZER opt = start(barrier);
    search[s](&opt, &dir, 1000);
    check(name[s], w > 0 && opt.error == w - log(w) && opt.error < 5 - log(5));
  }
  for (s = 0; s < 3; s++) {
    OPTIMIZER opt = start(slope);
    search[s](&opt, &dir, 1);
    check("no bottom: lower and finite", isfinite(w) && w < 5 && opt.error == w);
  }
  return 0;
}
