/* engine_result and stepf_result say what happened, and opt_result_strings follows the enum. */
#include <nodelib.h>
#include <string.h>

#include "probe.h"

static double w = 3, g, *wp = &w, *gp = &g;

static void halve(OPTIMIZER *opt, int state) {
  if (state == 1) opt->error = ldexp(16, -(int)opt->epoch);
}
static int stop(void *obj) { return 1; }
static double bowl(void *obj) { return g = 2 * w, 1 + w * w; }
static unsigned outcome(OPTIMIZER opt) { return optimize(&opt), opt.engine_result; }
static int mentions(OPT_RESULT code, const char *word) { return strstr(opt_result_strings[code], word) != NULL; }

int main(void) {
  OPTIMIZER base = OPTIMIZER_DEFAULT, opt;
  double dir = -1;

  ulog_threshold = ULOG_FATAL;
  base.engine = halve, base.min_epochs = 2, base.max_epochs = 9, base.decay = 0;
  check("max epochs", outcome(base) == OPT_MAX_EPOCHS_REACHED);
  opt = base, opt.engine = NULL;
  check("no engine", outcome(opt) == OPT_NO_ENGINE);
  opt = base, opt.hook = opt.haltf = stop;
  check("hook comes before haltf", outcome(opt) == OPT_HOOK_RETURN);
  opt = base, opt.haltf = stop;
  check("haltf", outcome(opt) == OPT_HALTF_RETURN);
  opt = base, opt.error_tol = opt.delta_error_tol = 1;
  check("error comes before delta", outcome(opt) == OPT_ERROR_TOL);
  opt = base, opt.delta_error_tol = 1;
  check("delta", outcome(opt) == OPT_DELTA_ERROR_TOL);
  opt = base, opt.stochastic = 1, opt.decayed_error_tol = 1;
  check("decayed error", outcome(opt) == OPT_DECAY_ERROR_TOL);
  opt = base, opt.stochastic = 1, opt.decayed_delta_error_tol = 1;
  check("decayed delta", outcome(opt) == OPT_DECAY_DELTA_ERROR_TOL);

  opt = base, opt.size = 1, opt.weights = &wp, opt.grads = &gp, opt.funcf = opt.gradf = bowl;
  w = 3, opt_eval_grad(&opt, NULL), opt.stepf_result = OPT_DIV_ZERO, opt_lnsrch_hybrid(&opt, &dir, 1);
  check("hybrid replaces an old result", opt.stepf_result == OPT_SUCCESS);
  w = 3, opt_eval_grad(&opt, NULL), opt.stepf_result = OPT_DIV_ZERO, opt_lnsrch_golden(&opt, &dir, 1);
  check("golden replaces an old result", opt.stepf_result == OPT_SUCCESS);

  check("strings 9 and 10", mentions(OPT_MIN_DELTA_STEP, "step size") && mentions(OPT_MIN_DELTA_ERROR, "objective"));
  check("strings 12 to 14", mentions(OPT_ZERO_GRAD, "zero") && mentions(OPT_DIV_ZERO, "division") &&
                                mentions(OPT_BAD_DIRECTION, "direction"));
  check("strings 15 to 18",
        mentions(OPT_GRAD_DIR_ORTHOGONAL, "orthogonal") && mentions(OPT_INTERPOLATE_FAILED, "interpolation") &&
            mentions(OPT_EXTRAPOLATE_FAILED, "extrapolation") && mentions(OPT_BRACKET_FAILED, "bracket"));
  return 0;
}
