#include "capi/nodelib/nn/plan.h"

#include "capi/nodelib/nn/builtin_activations.h"
#include "capi/nodelib/nn/builtin_links.h"
#include "lib/base/error.h"

#include <algorithm>

namespace nodal::nodelib {
namespace {

OwnedLink &link_at(const NN &nn, size_t index) { return *static_cast<OwnedLink *>(nn.links[index]); }

std::vector<Place> places(const NN_LAYERLIST *list) {
  std::vector<Place> all;
  for (const NN_LAYER &end : Ends{list}) all.push_back({end.idl, end.ids});
  return all;
}

// A built-in function may have been registered over a link that was made for another.
bool suits(const BuiltinLink &builtin, NN &nn, const OwnedLink &link) {
  unsigned in = 0, out = 0, aux = 0;
  return builtin.record.sanity(&nn, link.source, link.dest, &in, &out, &aux) == link.array_bits && in == link.numin &&
         out == link.numout;
}

double missing_slope(double, double) { fail(Fault::argument, "an activation function has no derivative"); }

} // namespace

Topology outline(const NN &nn) {
  Topology topology;
  for (const NN_LAYER &layer : std::span(nn.layers, nn.numlayers)) {
    auto &slabs = topology.layers.emplace_back();
    for (const NN_LAYER &slab : std::span(layer.slabs, layer.numslabs))
      slabs.push_back({.size = slab.sz, .needs_slope = slab.need_grads != 0});
  }
  for (size_t i = 0; i < nn.numlinks; i++) {
    const OwnedLink &link = link_at(nn, i);
    topology.links.push_back({.sources = places(link.source),
                              .destinations = places(link.dest),
                              .block = {link.block(Role::weights), link.trained()}});
  }
  return topology;
}

Plan::Plan(NN &nn) : topology_(translate(nn)), exposed_(topology_.graph(Layout::exposed)) {
  for (const Role role : roles)
    for (const Reach reach : {Reach::trained, Reach::everything}) {
      std::vector<double *> starts(nn.numlinks);
      for (size_t i = 0; i < starts.size(); i++)
        if (reach == Reach::everything || link_at(nn, i).trained()) starts[i] = link_at(nn, i).block(role).data();
      arrays_[static_cast<size_t>(role)][static_cast<size_t>(reach)] = WeightMap(std::move(starts));
    }
}

Topology Plan::translate(NN &nn) {
  Topology topology = outline(nn);
  for (size_t i = 0; i < nn.numlayers; i++)
    for (size_t j = 0; j < nn.layers[i].numslabs; j++) translate(nn.layers[i].slabs[j], topology.layers[i][j]);
  for (size_t i = 0; i < nn.numlinks; i++) translate(nn, link_at(nn, i), topology.links[i]);
  return topology;
}

void Plan::translate(const NN_LAYER &from, Slab &slab) {
  if (!from.afunc || !from.afunc->func)
    fail(Fault::argument, "slab (%d %d) has no activation function", from.idl, from.ids);
  ScalarActivation::Functions functions = functions_of(*from.afunc);
  slabs_.push_back({&from, functions});
  if (const auto *builtin = find_builtin_activation(functions.value); builtin && builtin->pointers == functions) {
    slab.function = builtin->function;
    return;
  }
  if (!functions.slope) functions.slope = missing_slope;
  slab.custom = &user_activations_.emplace_back(functions);
}

void Plan::translate(NN &nn, OwnedLink &from, Link &link) {
  if (!from.nfunc || !from.nfunc->forward) fail(Fault::argument, "a link has no net function");
  links_.push_back({&from, *from.nfunc, from.need_grads != 0});
  if (const auto *builtin = find_builtin_link(from);
      builtin && same_passes(builtin->record, *from.nfunc) && suits(*builtin, nn, from)) {
    link.type = builtin->type;
    return;
  }
  const size_t earliest = std::ranges::min_element(link.destinations) - link.destinations.begin();
  for (NN_LAYER &destination : Ends{from.dest})
    link.custom.push_back(&user_links_.emplace_back(nn, from, destination, link.custom.size() == earliest));
}

const Graph &Plan::graph(Layout layout) {
  if (layout == Layout::exposed) return exposed_;
  std::optional<Graph> &graph = layout == Layout::compact ? compact_ : tangents_;
  if (!graph) graph = topology_.graph(layout);
  return *graph;
}

const char *Plan::lacks_forward_tangent() const {
  for (const LinkState &state : links_)
    if (!state.functions.Rforward) return state.link->nfunc->name;
  return nullptr;
}

const char *Plan::lacks_backward_tangent() const {
  for (const LinkState &state : links_)
    if (!state.functions.Rbackward) return state.link->nfunc->name;
  for (const SlabState &state : slabs_)
    if (!state.functions.bend) return state.slab->afunc->name;
  return nullptr;
}

} // namespace nodal::nodelib
