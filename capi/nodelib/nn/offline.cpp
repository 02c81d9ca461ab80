#include "capi/nodelib/nn/offline.h"

#include "capi/nodelib/nn/error_functions.h"
#include "capi/nodelib/nn/pattern.h"
#include "capi/nodelib/support/report.h"
#include "lib/net/evaluate.h"

#include <algorithm>
#include <cstdlib>

double nn_offline_bignum_skip = 0;

namespace nodal::nodelib {
namespace {

// For hooks, recurrent nets and programs' net functions, and for so few patterns that tiles do not pay.
LossSums run_by_pattern(Net &net, const Visits &visits, Offline kind, int (*hook)(NN *), Vector total) {
  const bool slopes = kind == Offline::gradient;
  const Filter filter = skip_filter();
  const auto rejects = [&](double value) { return filter.rejects(value); };
  WeightMap straight_to_total;
  if (slopes && !hook) straight_to_total.assign(net.plan().exposed(), as_column(total));
  std::ranges::fill(total, 0.0);

  LossSums sums;
  Buffer fetched;
  for (size_t visit = 0; visit < visits.size(); visit++) {
    const Rows pattern = visits.fetch(visit, 1, fetched);
    if (std::ranges::any_of(pattern.x.row(0), rejects)) continue;
    forward_pattern(net, pattern.x.data);
    std::replace_copy_if(pattern.targets.data, pattern.targets.data + net.numout, net.t, rejects, NAN);
    sums += judge_pattern(net, loss_for(net.info.error_function), slopes);
    std::copy_n(pattern.targets.data, net.numout, net.t);

    if (slopes && !hook) backward(net.plan().exposed(), net.tile, reach_of(net), straight_to_total);
    if (!hook) continue;
    if (slopes) {
      backward_pattern(net);
      net.for_each_trained([&](const OwnedLink &link, size_t offset) {
        add(total.subspan(offset, link.numweights), link.block(Role::gradient));
      });
    }
    hook(&net);
    if (slopes && net.plan().exposed().trained_weights() != total.size())
      fail(Fault::argument, "the hook has added, locked or unlocked a link");
  }
  return sums;
}

LossSums run_by_tile(Net &net, const Visits &visits, Offline kind, Vector total) {
  const bool slopes = kind == Offline::gradient;
  const Vector last = net.room.take(1, net.numin + (slopes ? 2 : 1) * net.numout).row(0);
  const Evaluation result = evaluate(net.sweep, net.job(visits, Layout::compact, skip_filter()),
                                     loss_for(net.info.error_function), {.gradient = total, .last = last});
  if (result.patterns == 0) return {};

  // Programs expect to find the last pattern in the layers.
  forward_pattern(net, last.data());
  std::copy_n(&last[net.numin], net.numout, net.t);
  if (slopes) {
    std::copy_n(&last[net.numin + net.numout], net.numout, net.dy);
    backward(net.plan().exposed(), net.tile, reach_of(net), {});
  }
  return result.sums;
}

double run_exported(const char *function, NN *nn, const DATASET *set, Offline kind, int (*hook)(NN *)) {
  return guarded(function, -1.0, [&] {
    Net &net = net_of(nn);
    return run_offline(net, Visits(set, net.info.subsample = std::abs(net.info.subsample)), kind, hook);
  });
}

} // namespace

Visits::Visits(const DATASET *set, double subsample) : set_(set), drawn_(subsample > 0), size_(set_.size()) {
  const double all = size_;
  if (drawn_) size_ = static_cast<size_t>(subsample < 1 ? all * subsample + 0.5 : std::min(subsample, all));
}

Rows Visits::fetch(size_t first, size_t count, Buffer &room) const {
  if (!drawn_) return set_.fetch(first, count, room);
  const auto draw = [size = static_cast<unsigned>(set_.size())] { return static_cast<unsigned>(random()) % size; };
  if (count == 1) return set_.fetch(draw(), 1, room);
  if (!set_.runs_program_code()) {
    std::vector<unsigned> patterns(count);
    std::ranges::generate(patterns, draw);
    return set_.gather(patterns, room);
  }

  // A program's methods may draw too, so the draws must alternate with them.
  const Matrix all = room.matrix(count, inputs() + targets());
  Buffer one;
  for (size_t p = 0; p < count; p++) {
    const Rows pattern = set_.fetch(draw(), 1, one);
    std::copy_n(pattern.targets.data, targets(), std::copy_n(pattern.x.data, inputs(), &all(p, 0)));
  }
  return {all.col_block(0, inputs()), all.col_block(inputs(), targets())};
}

Filter skip_filter() { return {.active = true, .limit = std::abs(nn_offline_bignum_skip)}; }

double run_offline(Net &net, const Visits &visits, Offline kind, int (*hook)(NN *)) {
  net.check_widths(visits);
  const Graph &graph = net.plan().exposed();
  const bool tiled = !hook && graph.tileable() && visits.size() > 2;

  Scratch own_room; // a hook may make calls that use the net's
  Scratch &room = hook ? own_room : net.room;
  room.reset();
  const Vector total = room.take(1, kind == Offline::gradient ? graph.trained_weights() : 0).row(0);
  const LossSums sums = tiled ? run_by_tile(net, visits, kind, total) : run_by_pattern(net, visits, kind, hook, total);

  if (kind == Offline::gradient) {
    if (sums.pairs == 0 || total.size() < net.numweights) net.clear(Role::gradient, Reach::trained);
    if (sums.pairs > 0)
      net.for_each_trained([&](const OwnedLink &link, size_t offset) {
        scale_elements(as_row(link.block(Role::gradient)), 1 / sums.pairs,
                       as_row(total.subspan(offset, link.numweights)), Write::replace);
      });
  }
  net.info.rmse = sums.pairs > 0 ? std::sqrt(sums.squares / sums.pairs) : NAN;
  return net.info.error = sums.pairs > 0 ? sums.error / sums.pairs : NAN;
}

} // namespace nodal::nodelib

using namespace nodal::nodelib;

double nn_offline_test(NN *nn, DATASET *set, int (*hook)(NN *nn)) {
  return run_exported(__func__, nn, set, Offline::test, hook);
}

double nn_offline_grad(NN *nn, DATASET *set, int (*hook)(NN *nn)) {
  return run_exported(__func__, nn, set, Offline::gradient, hook);
}
