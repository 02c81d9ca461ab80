/* Adding a constant to the objective, even one that makes it zero or negative, does not stop the descent. */
#include <nodelib.h>

#include "probe.h"

static double w[2], g[2], *wp[] = {w, w + 1}, *gp[] = {g, g + 1};

static double bowl(void *offset) {
  g[0] = 2 * (w[0] - 1), g[1] = 8 * (w[1] + 1);
  return (w[0] - 1) * (w[0] - 1) + 4 * (w[1] + 1) * (w[1] + 1) + *(double *)offset;
}

int main(void) {
  double (*search[])(OPTIMIZER *, double *, double) = {opt_lnsrch_cubic, opt_lnsrch_hybrid, opt_lnsrch_golden};
  const char *name[] = {"cubic", "hybrid", "golden"};
  double offset[] = {-5, -100}; /* the first makes the starting value exactly 0 */
  char label[64];
  unsigned s, k;

  for (s = 0; s < 3; s++)
    for (k = 0; k < 2; k++) {
      OPTIMIZER opt = OPTIMIZER_DEFAULT;
      opt.size = 2, opt.weights = wp, opt.grads = gp, opt.funcf = opt.gradf = bowl, opt.obj = &offset[k];
      opt.stepf = search[s], opt.min_epochs = opt.max_epochs = 20;
      w[0] = w[1] = 0;
      optimize(&opt);
      snprintf(label, sizeof label, "%s with offset %g", name[s], offset[k]);
      check(label, fabs(w[0] - 1) < 1e-2 && fabs(w[1] + 1) < 1e-2);
    }
  return 0;
}
