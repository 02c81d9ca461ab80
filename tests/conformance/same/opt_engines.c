/* What the conjugate gradient and quasi-Newton engines promise a user's line search and hook. */
#include <nodelib.h>

#include "probe.h"

enum { N = 4 };
static double w[N], g[N], *wp[N], *gp[N];
static const double curvature[N] = {1, 3, 8, 20};
static double centre, returned;
static int guesses_hold, gradients_hold;
static OPTIMIZER opt;

static double bowl(void *obj) {
  double sum = 0;
  unsigned i;
  for (i = 0; i < N; i++) g[i] = curvature[i] * (w[i] - centre), sum += g[i] * (w[i] - centre) / 2;
  return sum;
}

static double exact_search(OPTIMIZER *self, double *dir, double guess) {
  double slope = 0, bend = 0;
  unsigned i;
  if (self->epoch == 1) show_all("first direction", dir, N);
  guesses_hold &= self->epoch == 1 ? guess == 0 : guess >= 0;
  for (i = 0; i < N; i++) {
    gradients_hold &= g[i] == curvature[i] * (w[i] - centre);
    slope += g[i] * dir[i], bend += curvature[i] * dir[i] * dir[i];
  }
  returned = bend > 0 ? -slope / bend : 0;
  for (i = 0; i < N; i++) w[i] += returned * dir[i];
  opt_eval_func(self, NULL);
  return returned;
}

static int move_the_goal(void *obj) {
  centre += 0.125;
  return 0;
}

static void prepare(void (*engine)(OPTIMIZER *, int), unsigned epochs) {
  unsigned i;
  for (i = 0; i < N; i++) w[i] = 3.0 - i, wp[i] = &w[i], gp[i] = &g[i];
  centre = 0.5, guesses_hold = gradients_hold = 1;
  opt = OPTIMIZER_DEFAULT;
  opt.size = N, opt.weights = wp, opt.grads = gp, opt.funcf = opt.gradf = bowl;
  opt.engine = engine, opt.stepf = exact_search, opt.stepsz = 77;
  opt.min_epochs = opt.max_epochs = epochs;
}

int main(void) {
  void (*engine[])(OPTIMIZER *, int) = {opt_conjgrad_pr, opt_conjgrad_fr, opt_quasinewton_dfp, opt_quasinewton_bfgs};
  const char *name[] = {"pr", "fr", "dfp", "bfgs"};
  unsigned e;

  for (e = 0; e < 4; e++) {
    printf("%s\n", name[e]);
    prepare(engine[e], N);
    optimize(&opt);
    check("first guess is 0 and stepsz keeps the result", guesses_hold && opt.stepsz == returned);
    check("one search and one gradient per epoch", opt.fcalls == N && opt.gcalls == N);
    check("working memory released", opt.internal == NULL);
    if (e < 2) check("a quadratic takes N exact searches", opt.error < 1e-20);

    prepare(engine[e], N);
    opt.hook = move_the_goal;
    optimize(&opt);
    check("gradient is fresh after a hook changes the problem", gradients_hold);

    prepare(engine[e], 1);
    opt.stepf = NULL;
    optimize(&opt);
    if (e < 2) {
      show_all("fixed step", w, N);
      show("error from before the step", opt.error);
      show("stepsz", opt.stepsz);
    } else {
      check("falls back on a line search", opt.error < 5.6 && opt.error == bowl(NULL) && opt.stepf == NULL);
    }
  }
  return 0;
}
