/* A line search returns the step it took, takes none when it fails, and recovers from a bad guess. */
#include <nodelib.h>
#include <unistd.h>

#include "probe.h"

static double w, g, *wp = &w, *gp = &g;

static double bowl(void *obj) { return g = sinh(w - 2), cosh(w - 2); }

static OPTIMIZER start(double at) {
  OPTIMIZER opt = OPTIMIZER_DEFAULT;
  opt.size = 1, opt.weights = &wp, opt.grads = &gp, opt.funcf = opt.gradf = bowl;
  opt_eval_grad(&opt, &at);
  return opt;
}

int main(void) {
  double (*search[])(OPTIMIZER *, double *, double) = {opt_lnsrch_cubic, opt_lnsrch_hybrid, opt_lnsrch_golden};
  const char *name[] = {"cubic", "hybrid", "golden"};
  double forward = 1, backward = -1, step, guess;
  OPTIMIZER opt;
  NN *nn;
  unsigned s;

  alarm(10);
  for (s = 0; s < 3; s++) {
    size_t in_use = xmemused();
    int exact = 1;
    printf("%s\n", name[s]);
    for (guess = 0.01; guess < 50; guess *= 3) {
      opt = start(0.5), step = search[s](&opt, &forward, guess);
      exact &= close_to(w, 0.5 + step, 1e-14);
    }
    check("returns the step taken", exact);

    opt = start(0.5), step = search[s](&opt, &backward, 1);
    check("uphill: returns 0 and reports it", step == 0 && opt.stepf_result != OPT_SUCCESS);
    check("uphill: weights and error as before", w == 0.5 && opt.error == cosh(1.5));

    opt = start(2), step = search[s](&opt, &forward, 0);
    check("at the minimum: stays", step == 0 && w == 2 && opt.error == 1);
    check("nothing leaked", xmemused() == in_use);

    opt = start(0.5), search[s](&opt, &forward, 1e-30);
    check("a guess too small to move the weights", fabs(w - 2) < 0.5);
  }

  nn = nn_create("1 1");
  opt = start(0.5), opt.owner = nn;
  check("search-then-converge with stc_tau 0", nn_lnsrch_search_then_converge(&opt, &forward, 0) == 0 && w == 0.5);
  nn_destroy(nn);
  return 0;
}
