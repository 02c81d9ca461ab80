// optimize(): the loop over epochs, its statistics and its stopping rules.
#include "capi/nodelib/optimize/optimizer.h"

#include "capi/nodelib/nn/training.h"
#include "capi/nodelib/optimize/engine.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"

#include <iterator>

namespace nodal::nodelib {
namespace {

constexpr OPTIMIZER default_optimizer() {
  OPTIMIZER opt{};
  opt.engine = opt_conjgrad_pr;
  opt.hook_freq = 1;
  opt.stepf = opt_lnsrch_cubic;
  opt.decay = 0.99;
  opt.rate = 0.01;
  opt.momentum = 0.9;
  return opt;
}

// What an epoch's statistics need from the one before.
struct Statistics {
  double error, decayed_error, decayed_delta_error;
};

void update_statistics(OPTIMIZER &opt, const Statistics &before) {
  const auto averaged = [&](double past, double present) { return opt.decay * past + (1 - opt.decay) * present; };
  opt.delta_error = before.error - opt.error;
  opt.decayed_error = opt.epoch == 1 ? opt.error : averaged(before.decayed_error, opt.error);
  const double fall = before.decayed_error - opt.decayed_error;
  opt.decayed_delta_error = opt.epoch == 1 ? 0 : opt.epoch == 2 ? fall : averaged(before.decayed_delta_error, fall);
}

// OPT_SUCCESS to go on.
OPT_RESULT tolerance_reached(const OPTIMIZER &opt) {
  if (opt.epoch < opt.min_epochs) return OPT_SUCCESS;
  if (opt.error < opt.error_tol) return OPT_ERROR_TOL;
  if (opt.epoch > 1 && opt.delta_error < opt.delta_error_tol) return OPT_DELTA_ERROR_TOL;
  if (!opt.stochastic) return OPT_SUCCESS;
  if (opt.decayed_error < opt.decayed_error_tol) return OPT_DECAY_ERROR_TOL;
  if (opt.epoch > 1 && opt.decayed_delta_error < opt.decayed_delta_error_tol) return OPT_DECAY_DELTA_ERROR_TOL;
  return OPT_SUCCESS;
}

// `built_in` is null for an engine of the program's own.
OPT_RESULT run_epochs(OPTIMIZER &opt, Engine *built_in) {
  opt.fcalls = opt.gcalls = 0;
  opt.error = opt.delta_error = opt.decayed_error = opt.decayed_delta_error = 0;
  bool undisturbed = false;
  for (opt.epoch = 1; opt.epoch <= opt.max_epochs; ++opt.epoch) {
    const Statistics before{opt.error, opt.decayed_error, opt.decayed_delta_error};
    built_in ? built_in->epoch(opt, undisturbed) : opt.engine(&opt, 1);
    update_statistics(opt, before);

    const bool hook_is_due = opt.hook && opt.hook_freq != 0 && opt.epoch % opt.hook_freq == 0;
    undisturbed = !hook_is_due && is_net_haltf_idle(opt);
    if (hook_is_due && opt.hook(opt.obj)) return OPT_HOOK_RETURN;
    if (opt.haltf && opt.haltf(opt.obj)) return OPT_HALTF_RETURN;
    if (opt.stochastic) ++opt.seed;
    if (const OPT_RESULT reason = tolerance_reached(opt)) return reason;
  }
  return OPT_MAX_EPOCHS_REACHED;
}

} // namespace

// A built-in engine is driven directly, so that its failures end the run, and it can know what ran between epochs.
void run_optimizer(OPTIMIZER &opt) {
  if (!opt.engine) {
    opt.engine_result = OPT_NO_ENGINE;
    fail(Fault::argument, "the optimizer's engine is NULL");
  }
  const std::unique_ptr<Engine> built_in = start_engine(opt.engine, opt);
  const auto clean_up = [&] {
    if (built_in) opt.internal = nullptr;
    if (!built_in) opt.engine(&opt, -1);
  };
  if (built_in) opt.internal = built_in.get();
  if (!built_in) opt.engine(&opt, 0);
  try {
    opt.engine_result = run_epochs(opt, built_in.get());
  } catch (...) {
    clean_up();
    throw;
  }
  clean_up();
}

} // namespace nodal::nodelib

using namespace nodal::nodelib;

constinit OPTIMIZER OPTIMIZER_DEFAULT = default_optimizer();

const char *const opt_result_strings[] = {
    "success",
    "there is no engine",
    "the hook stopped the run",
    "the halting function stopped the run",
    "the error fell below its tolerance",
    "the fall of the error was below its tolerance",
    "the running average of the error fell below its tolerance",
    "the running average of the error's fall was below its tolerance",
    "all epochs were used",
    "the step size became too small",
    "the objective changed too little",
    "the line search ran out of trials",
    "the gradient is zero",
    "a division had no finite result",
    "the direction does not lead downhill",
    "the search line is orthogonal to the gradient",
    "interpolation found no acceptable point",
    "extrapolation found no acceptable point",
    "no bracket encloses a minimum",
};
static_assert(std::size(opt_result_strings) == OPT_BRACKET_FAILED + 1);

int optimize(OPTIMIZER *opt) {
  return guarded(__func__, 1, [&] { return run_optimizer(optimizer_argument(opt)), 0; });
}
