#include "capi/nodelib/nn/training.h"

#include "capi/nodelib/data/kind.h"
#include "capi/nodelib/nn/error_functions.h"
#include "capi/nodelib/nn/offline.h"
#include "capi/nodelib/optimize/optimizer.h"
#include "capi/nodelib/support/report.h"
#include "lib/net/curvature.h"

#include <utility>

namespace nodal::nodelib {
namespace {

Net &net_at(void *obj) { return net_of(static_cast<NN *>(obj)); }

Visits training_visits(Net &net) { return {net.info.train_set, net.info.subsample = std::abs(net.info.subsample)}; }

// Programs call these through the optimizer's pointers, so they cannot throw. A failure counts as a point that is
// too high, and ends the run after its epoch.
template <class Body> double evaluation(void *obj, const Body &body) {
  bool done = false;
  const double error = guarded<Level::error, double>("nn_train", NAN, [&] {
    const double result = body(net_at(obj));
    return done = true, result;
  });
  if (!done && obj) net_at(obj).training.failed = net_at(obj).training.must_stop = true;
  return error;
}

template <Offline kind> double training_error(void *obj) {
  return evaluation(obj, [](Net &net) { return run_offline(net, training_visits(net), kind); });
}

int stop_early(void *obj) {
  if (!obj) return 0;
  Net &net = net_at(obj);
  if (net.training.must_stop || !net.info.test_set) return std::exchange(net.training.must_stop, false);
  const double error =
      evaluation(obj, [](Net &net) { return run_offline(net, {net.info.test_set, 0}, Offline::test); });
  const bool rose = error > std::exchange(net.training.previous_test_error, error);
  return std::exchange(net.training.must_stop, false) || (rose && net.info.opt.epoch >= net.info.opt.min_epochs);
}

} // namespace

bool is_net_objective(const OPTIMIZER &opt) {
  return opt.funcf == training_error<Offline::test> && opt.gradf == training_error<Offline::gradient> && opt.obj &&
         opt.weights == net_at(opt.obj).weights && opt.size == net_at(opt.obj).numweights;
}

bool is_repeatable(const OPTIMIZER &opt) {
  if (!is_net_objective(opt)) return false;
  Net &net = net_at(opt.obj);
  const Graph &graph = net.plan().exposed();
  return net.info.subsample == 0 && graph.tileable() && !graph.ordered() && !loss_for(net.info.error_function).custom &&
         !runs_program_code(net.info.train_set);
}

bool is_net_haltf_idle(const OPTIMIZER &opt) {
  return !opt.haltf || (opt.haltf == stop_early && opt.obj && !net_at(opt.obj).info.test_set);
}

void net_gauss_newton(OPTIMIZER &opt, const Matrix &b) {
  Net &net = net_at(opt.obj);
  const Visits visits = training_visits(net);
  net.check_widths(visits);
  const Job job = net.job(visits, Layout::compact, skip_filter());
  if (job.graph.trained_weights() != b.rows) fail(Fault::argument, "a link was locked during training");
  const double pairs = gauss_newton(net.sweep, job, loss_for(net.info.error_function), b).pairs;
  if (pairs > 0) scale_elements(b, 1 / pairs, b, Write::replace);
}

} // namespace nodal::nodelib

using namespace nodal;
using namespace nodal::nodelib;

int nn_train(NN *nn) {
  return guarded(__func__, 1, [&] {
    Net &net = net_of(nn);
    OPTIMIZER &opt = net.info.opt;
    net.check_widths(DatasetRows(non_null(net.info.train_set, "info.train_set")));
    if (net.info.test_set) net.check_widths(DatasetRows(net.info.test_set));
    non_null(opt.engine, "info.opt.engine");
    net.refresh();

    opt.size = net.numweights, opt.weights = net.weights, opt.grads = net.grads, opt.obj = nn;
    if (!opt.owner) opt.owner = nn;
    opt.funcf = training_error<Offline::test>, opt.gradf = training_error<Offline::gradient>, opt.haltf = stop_early;
    net.training = {};
    run_optimizer(opt);
    return std::exchange(net.training, {}).failed ? 1 : 0; // the program may go on by calling optimize() itself
  });
}

double nn_lnsrch_search_then_converge(OPTIMIZER *opt, double *dir, double) {
  return guarded(__func__, 0.0, [&] {
    const auto *const nn = static_cast<const NN *>(non_null(opt, "the optimizer")->owner);
    const double step = nn && nn->info.stc_tau != 0 ? nn->info.stc_eta_0 / (1 + opt->epoch / nn->info.stc_tau) : 0;
    move_weights(*opt, dir, step);
    evaluate_value(*opt);
    return step;
  });
}
