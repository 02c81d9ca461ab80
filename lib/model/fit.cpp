#include "lib/model/fit.h"

#include "lib/model/dead_units.h"
#include "lib/model/fitting.h"
#include "lib/model/posterior.h"

#include <algorithm>

namespace nodal {
namespace {

size_t weights_left(const Member &member) { return std::ranges::count(member.pruned, 0); }

// The unpruned connections, least useful first. The measure is Optimal Brain Surgeon's, w² / (H⁻¹)ᵢᵢ: what the
// objective loses if a weight goes and the others make up for it. A curvature H that is too costly counts as uniform.
std::vector<std::pair<double, size_t>> rank_connections(const Member &member, Objective &objective,
                                                        const Policy &policy) {
  Posterior posterior;
  const bool curved = policy.affords_curvature(500) && posterior.measure(objective);
  std::vector<std::pair<double, size_t>> ranked;
  for (const Objective::Group &group : objective.groups())
    for (size_t i = group.extent.first; group.connections && i < group.extent.end(); i++)
      if (!member.pruned[i])
        ranked.emplace_back(member.weights[i] * member.weights[i] / (curved ? posterior.inverse_diagonal()[i] : 1), i);
  std::ranges::sort(ranked);
  return ranked;
}

// Prunes connections in that order, and the units that die of it, until at most `keep` weights are left.
void cut(const Topology &topology, Member &member, const std::vector<std::pair<double, size_t>> &ranked, size_t keep) {
  // A dead unit takes other weights with it, so the cut closes in on its goal by halves.
  auto next = ranked.begin();
  for (size_t left; (left = weights_left(member)) > keep;) {
    if (next == ranked.end())
      fail(Fault::argument, "%zu weights are locked or are not connections, and cannot be pruned", left);
    for (size_t count = (left - keep + 1) / 2; count > 0 && next != ranked.end(); count--, ++next)
      member.pruned[next->second] = 1, member.weights[next->second] = 0;
    remove_dead_units(topology, member);
  }
}

} // namespace

FitReport fit(ModelState &state, const Rows &rows, const FitSettings &settings) {
  const bool pruned = state.weight_count() < state.member_count * WeightLayout(state.topology).total;
  const bool resumes = !state.members.empty() && (settings.warm_start || !state.perceptron || pruned);
  Fitting fitting(state, rows, settings, !resumes);
  fitting.train();
  return fitting.finish();
}

FitReport prune(ModelState &state, const Rows &rows, size_t keep, FitSettings settings) {
  settings.pruning = true;
  Fitting fitting(state, rows, settings, state.members.empty());
  fitting.train();
  while (!fitting.cancelled()) {
    const size_t most = weights_left(std::ranges::max(state.members, {}, weights_left));
    if (most <= keep) break;
    const size_t goal = std::max(keep, most * 9 / 10);
    for (size_t i = 0; i < state.member_count; i++)
      cut(state.topology, state.members[i], rank_connections(state.members[i], fitting.objective(i), fitting.policy()),
          goal);
    fitting.train(goal == keep ? Policy::Purpose::whole_fit : Policy::Purpose::after_a_cut);
  }
  return fitting.finish();
}

} // namespace nodal
