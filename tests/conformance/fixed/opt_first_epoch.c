/* The first epoch has no earlier error to improve on, so the "too little progress" rules cannot end it. */
#include <nodelib.h>

#include "probe.h"

static void halve(OPTIMIZER *opt, int state) {
  if (state == 1) opt->error = ldexp(16, -(int)opt->epoch);
}

int main(void) {
  OPTIMIZER base = OPTIMIZER_DEFAULT, opt;
  base.engine = halve, base.max_epochs = 20;

  opt = base;
  optimize(&opt);
  check("default min_epochs runs to max_epochs", opt.epoch == 21);

  opt = base, opt.min_epochs = 1, opt.delta_error_tol = 0.75;
  optimize(&opt);
  check("delta_error_tol stops at the first real shortfall", opt.epoch == 5);

  opt = base, opt.stochastic = 1, opt.decay = 0, opt.delta_error_tol = -100, opt.decayed_delta_error_tol = 0.75;
  optimize(&opt);
  check("so does decayed_delta_error_tol", opt.epoch == 5);
  return 0;
}
