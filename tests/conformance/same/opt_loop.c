/* The loop of optimize(), driven by a user engine that reports a scripted error per epoch. */
#include <nodelib.h>

#include "probe.h"

static const double script[] = {8, 5, 4, 4, 3.9, 4.5, 2, 1, 0.5, 0.25};
static OPTIMIZER opt;
static unsigned hook_stops_at, haltf_stops_at;
static int tracing;

static void statistics(const char *label) {
  printf("%s epoch %u seed %u calls %u %u errors %.12e %.12e %.12e %.12e\n", label, opt.epoch, opt.seed, opt.fcalls,
         opt.gcalls, opt.error, opt.delta_error, opt.decayed_error, opt.decayed_delta_error);
}

static double scripted(void *obj) { return opt.epoch ? script[opt.epoch - 1] : 99; }

static void engine(OPTIMIZER *self, int state) {
  if (tracing) printf("engine state %d epoch %u error %.12e\n", state, self->epoch, self->error);
  if (state >= 0) opt_eval_func(self, NULL); /* optimize() forgets the call made in state 0 */
}

static int hook(void *obj) {
  if (tracing) statistics(obj);
  return opt.epoch == hook_stops_at ? -7 : 0;
}

static int haltf(void *obj) {
  if (tracing) printf("haltf %s\n", (char *)obj);
  return opt.epoch == haltf_stops_at;
}

static void prepare(unsigned min_epochs, unsigned max_epochs) {
  opt = OPTIMIZER_DEFAULT;
  opt.funcf = scripted, opt.engine = engine, opt.hook = hook, opt.haltf = haltf, opt.obj = "object";
  opt.min_epochs = min_epochs, opt.max_epochs = max_epochs, opt.decay = 0.75, opt.seed = 40;
  hook_stops_at = haltf_stops_at = 0;
}

static void go(const char *label) {
  printf("returns %d\n", optimize(&opt));
  statistics(label);
}

int main(void) {
  ulog_threshold = ULOG_FATAL; /* refusals are expected; their wording is not compared */
  tracing = 1;
  prepare(4, 4);
  go("four-epochs");
  prepare(9, 5);
  opt.hook_freq = 2;
  opt.stochastic = 1;
  go("every-second-epoch");
  prepare(9, 2);
  opt.hook_freq = 0;
  go("hook-off");
  prepare(0, 0);
  go("no-epochs");
  prepare(9, 9);
  hook_stops_at = 2;
  opt.stochastic = 1;
  go("hook-stops");
  prepare(9, 9);
  haltf_stops_at = 2;
  opt.stochastic = 1;
  go("haltf-stops");

  tracing = 0;
  prepare(2, 10);
  go("a-rise-stops-and-a-tie-does-not");
  prepare(6, 10);
  go("rules-apply-at-min-epochs");
  prepare(7, 10);
  go("rise-before-min-epochs");
  prepare(2, 10);
  opt.delta_error_tol = 1;
  go("delta-is-strict");
  prepare(2, 10);
  opt.delta_error_tol = -1;
  go("negative-delta-allows-a-rise");
  prepare(2, 10);
  opt.error_tol = 4;
  go("error-is-strict");
  prepare(0, 10);
  opt.error_tol = 9;
  go("error-in-first-epoch");
  prepare(7, 10);
  opt.decayed_error_tol = 9;
  opt.decayed_delta_error_tol = 9;
  go("decayed-ignored");
  prepare(2, 10);
  opt.stochastic = 1;
  opt.decayed_error_tol = 6;
  go("decayed-error");
  prepare(2, 10);
  opt.stochastic = 1;
  opt.decayed_delta_error_tol = 0.7;
  go("decayed-delta");
  prepare(2, 10);
  opt.stochastic = 1;
  go("plain-rules-hold-when-stochastic");

  prepare(2, 10);
  opt.stepsz = 3;
  opt.gradmag = 5;
  opt.aux3 = 7;
  opt.internal = opt.owner = &opt;
  go("others");
  check("optimize leaves other fields alone",
        opt.stepsz == 3 && opt.gradmag == 5 && opt.aux3 == 7 && opt.internal == &opt && opt.owner == &opt);
  prepare(2, 10);
  opt.engine = NULL;
  opt.epoch = 6;
  opt.error = 2;
  go("no-engine");
  return 0;
}
