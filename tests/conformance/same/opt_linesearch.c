/* What each line search leaves behind on smooth, positive objectives. */
#include <nodelib.h>

#include "probe.h"

static double w[2], g[2], last[2];
static double *wp[] = {w, w + 1}, *gp[] = {g, g + 1};
static unsigned funcs, grads;

static double height(const double *p) { return 1 + cosh(p[0] - 1) + 2 * (p[1] + 0.5) * (p[1] + 0.5); }

static double func(void *obj) {
  funcs++, last[0] = w[0], last[1] = w[1];
  return height(w);
}

static double grad(void *obj) {
  grads++, last[0] = w[0], last[1] = w[1];
  g[0] = sinh(w[0] - 1), g[1] = 4 * (w[1] + 0.5);
  return height(w);
}

static OPTIMIZER start(void) {
  OPTIMIZER opt = OPTIMIZER_DEFAULT;
  opt.size = 2, opt.weights = wp, opt.grads = gp, opt.funcf = func, opt.gradf = grad;
  w[0] = -1, w[1] = 1, funcs = grads = 0;
  opt_eval_grad(&opt, NULL);
  return opt;
}

/* The share of the possible decrease along (1, -1) that the current weights achieve. */
static double share(void) {
  double origin[] = {-1, 1}, best = height(origin), t;
  for (t = 0; t < 4; t += 1e-3) {
    double p[] = {-1 + t, 1 - t};
    best = fmin(best, height(p));
  }
  return (height(origin) - height(w)) / (height(origin) - best);
}

int main(void) {
  double (*search[])(OPTIMIZER *, double *, double) = {opt_lnsrch_cubic, opt_lnsrch_hybrid, opt_lnsrch_golden};
  const char *name[] = {"cubic", "hybrid", "golden"};
  const double guess[] = {0, -1, 1e-4, 1, 10}, wanted[] = {0.98, 0.9, 0.9999};
  unsigned s, k;

  for (s = 0; s < 3; s++)
    for (k = 0; k < 5; k++) {
      OPTIMIZER opt = start();
      double dir[] = {1, -1}, step = search[s](&opt, dir, guess[k]);
      printf("%s from guess %g\n", name[s], guess[k]);
      check("near the lowest point of the line", share() >= wanted[s]);
      check("on the line, at the step returned", close_to(w[0], -w[1], 1e-12) && close_to(w[0], step - 1, 0.01));
      check("error and last evaluation are there", opt.error == height(w) && last[0] == w[0] && last[1] == w[1]);
      check("calls counted", opt.fcalls == funcs && opt.gcalls == grads);
      check("direction and stepsz untouched", dir[0] == 1 && dir[1] == -1 && opt.stepsz == 0);
      check("success", opt.stepf_result == OPT_SUCCESS);
      if (s == 0)
        check("gradient is fresh", g[0] == sinh(w[0] - 1) && g[1] == 4 * (w[1] + 0.5));
      else
        check("no gradient asked for", grads == 1);
    }

  for (s = 0; s < 2; s++) {
    OPTIMIZER opt = start();
    double nowhere[] = {0, 0};
    printf("%s with no slope\n", name[s]);
    check("returns 0 in place", search[s](&opt, nowhere, 0) == 0 && w[0] == -1 && w[1] == 1);
    check("says why", opt.stepf_result == OPT_GRAD_DIR_ORTHOGONAL);
  }

  for (s = 1; s < 3; s++) {
    OPTIMIZER opt = start();
    double downhill[] = {1, -1}, uphill[] = {-1, 1};
    printf("%s\n", name[s]);
    check("searches backwards when uphill with no guess", search[s](&opt, uphill, 0) < 0 && share() > 0.8);
    opt = start();
    g[0] = g[1] = 0;
    check("needs no gradient when given a guess", search[s](&opt, downhill, 0.5) > 0 && share() > 0.9);
  }
  return 0;
}
