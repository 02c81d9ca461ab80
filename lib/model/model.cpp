#include "lib/model/model.h"

#include "lib/model/dead_units.h"
#include "lib/net/limits.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nodal {
namespace {

bool all_finite(ConstVector values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

// The units of a perceptron's layer that a member uses. A layer keeps at least one.
std::vector<size_t> kept_units(const std::vector<char> &used) {
  std::vector<size_t> kept;
  for (size_t unit = 0; unit < used.size(); unit++)
    if (used[unit]) kept.push_back(unit);
  if (kept.empty()) kept.push_back(0);
  return kept;
}

// The weights of a member's share of the average, between the caller's units. Folding the centres into the biases
// loses no more than rounding the inputs did.
std::vector<double> unscaled_weights(const ModelState &state, const WeightLayout &layout, std::vector<double> weights) {
  const LinkWeights &first = layout.links.front(), &last = layout.links.back();
  const Matrix in(&weights[first.all.first], first.outputs, first.inputs);
  for (size_t j = 0; j < in.rows; j++)
    for (size_t i = 0; i < in.cols; i++) {
      in(j, i) *= state.input_scales[i].factor();
      weights[first.biases.first + j] -= in(j, i) * state.input_scales[i].centre;
    }
  const Matrix out(&weights[last.all.first], last.outputs, last.inputs);
  const auto members = static_cast<double>(state.member_count);
  for (size_t k = 0; k < out.rows; k++) {
    const auto [centre, spread] = state.target_scales[k];
    for (double &weight : out.row(k)) weight *= spread / members;
    double &bias = weights[last.biases.first + k];
    bias = (bias * spread + centre) / members;
  }
  return weights;
}

// Each hidden layer gets a slab for each member.
Network merge_members(const ModelState &state) {
  const WeightLayout layout(state.topology);
  const int last = static_cast<int>(layout.links.size());
  Topology merged{.layers = state.topology.layers};
  for (int layer = 1; layer < last; layer++) merged.layers[layer].clear();
  std::vector<double> weights;
  for (const Member &member : state.members) {
    const std::vector<double> own = unscaled_weights(state, layout, member.weights);
    const auto used = used_units(state.topology, member);
    Place from{0};
    for (int layer = 1; layer <= last; layer++) {
      const std::vector<size_t> sources = kept_units(used[layer - 1]), units = kept_units(used[layer]);
      const LinkWeights &link = layout.links[layer - 1];
      for (const size_t j : units)
        for (const size_t i : sources) weights.push_back(own[link.all.first + j * link.inputs + i]);
      for (const size_t j : units) weights.push_back(own[link.biases.first + j]);

      Place to{layer};
      if (layer < last) {
        if (state.member_count > 1) to.slab = static_cast<int>(merged.layers[layer].size());
        merged.layers[layer].push_back({units.size(), state.topology.layers[layer][0].function});
      }
      merged.links.push_back({.sources = {from}, .destinations = {to}});
      from = to;
    }
  }
  if (!all_finite(weights)) fail(Fault::numerical, "a weight is not finite in the units of the data");
  return Network(with_weights(std::move(merged), weights));
}

} // namespace

size_t ModelState::weight_count() const {
  size_t count = member_count * WeightLayout(topology).total;
  for (const Member &member : members) count -= std::ranges::count(member.pruned, 1);
  return count;
}

size_t ModelState::hidden_unit_count() const {
  size_t count = 0;
  for (int layer = 1; layer + 1 < std::ssize(topology.layers); layer++) count += member_count * topology.size({layer});
  for (const Member &member : members)
    for (const auto &layer : used_units(topology, member)) count -= std::ranges::count(layer, 0);
  return count;
}

ModelState perceptron(std::span<const size_t> sizes) {
  if (sizes.size() < 2 || sizes.size() > max_slabs)
    fail(Fault::argument, "a perceptron has from 2 to %zu layers, not %zu", max_slabs, sizes.size());
  ModelState state{.perceptron = true};
  for (int layer = 0; layer < std::ssize(sizes); layer++) {
    const bool hidden = layer > 0 && layer + 1 < std::ssize(sizes);
    state.topology.layers.push_back({{sizes[layer], hidden ? Function::tanh : Function::identity}});
    if (layer > 0) state.topology.links.push_back({.sources = {{layer - 1}}, .destinations = {{layer}}});
  }
  check_topology(state.topology, Fault::argument);
  return state;
}

ModelState adopt(Topology topology) {
  const auto refuse = [](const char *what) {
    fail(Fault::argument, "the net uses a program's own %s function, which a model cannot save or share", what);
  };
  for (const auto &layer : topology.layers)
    if (std::ranges::any_of(layer, &Slab::custom)) refuse("activation");
  for (const Link &link : topology.links)
    if (!link.custom.empty()) refuse("net");
  check_topology(topology, Fault::argument);

  const WeightLayout layout(topology);
  Member member{std::vector<double>(layout.total), std::vector<char>(layout.total)};
  for (size_t i = 0; i < layout.links.size(); i++) {
    const ConstVector weights = std::exchange(topology.links[i].block.weights, {});
    if (!all_finite(weights)) fail(Fault::argument, "link %zu has a weight that is not finite", i);
    std::ranges::copy(weights, layout.links[i].all.of(member.weights).begin());
  }
  ModelState state{.topology = std::move(topology)};
  state.members.push_back(std::move(member));
  state.input_scales.resize(state.inputs());
  state.target_scales.resize(state.outputs());
  return state;
}

Model::Model(ModelState state) : state_(std::move(state)) {
  const size_t members = state_.member_count;
  const WeightLayout layout(state_.topology);
  if (members == 0 || members > max_members) fail(Fault::argument, "a model has from 1 to %zu members", max_members);
  if (members * layout.total > max_weights || members * layout.links.size() > max_links)
    fail(Fault::argument, "a model's members have at most %zu links and %zu weights in all", max_links, max_weights);
  if (state_.members.empty()) return;

  const auto network_of = [&](const Member &member) {
    if (!all_finite(member.weights)) fail(Fault::numerical, "a weight is not finite");
    return Network(with_weights(state_.topology, member.weights));
  };
  network_ = state_.perceptron ? merge_members(state_) : network_of(state_.members[0]);
  if (state_.noise.empty()) return;
  member_networks_.reserve(members);
  for (const Member &member : state_.members) member_networks_.push_back(network_of(member));
}

} // namespace nodal
