#include "lib/model/network.h"

#include "lib/net/limits.h"

#include <algorithm>

namespace nodal {
namespace {

bool exists(const Topology &topology, Place place) {
  return place.layer >= 0 && place.layer < std::ssize(topology.layers) && place.slab >= Place::whole &&
         place.slab < std::ssize(topology.layers[place.layer]);
}

bool fits_its_ends(const Topology &topology, const Link &link) {
  for (const auto *ends : {&link.sources, &link.destinations}) {
    if (ends->empty()) return false;
    for (const Place place : *ends)
      if (!exists(topology, place) || topology.size(place) != topology.size(ends->front())) return false;
  }
  const size_t sources = link.sources.size(), destinations = link.destinations.size();
  if (link.type == LinkType::linear) return sources == 1 || destinations == 1;
  if (sources != (link.type == LinkType::product ? 2 : 1) || destinations != 1) return false;
  return link.type == LinkType::diagonal || link.type == LinkType::quadratic || link.type == LinkType::euclidean ||
         topology.size(link.sources[0]) == topology.size(link.destinations[0]);
}

} // namespace

WeightLayout::WeightLayout(const Topology &topology) : links(topology.links.size()) {
  for (const bool trains : {true, false}) {
    trained = total;
    for (size_t i = 0; i < links.size(); i++) {
      const Link &link = topology.links[i];
      if (link.block.trained != trains) continue;
      const size_t inputs = topology.size(link.sources[0]), outputs = topology.size(link.destinations[0]);
      const Extent all{total, weight_count(link.type, inputs, outputs)};
      const size_t penalised = link.type == LinkType::euclidean ? 0 : all.count;
      const size_t biases = penalised == 0 || link.type == LinkType::scalar ? 0 : outputs;
      links[i] = {inputs, outputs, all, {total, penalised - biases}, {all.end() - biases, biases}};
      total = all.end();
    }
  }
}

void check_topology(const Topology &topology, Fault fault) {
  if (topology.layers.empty()) fail(fault, "a net needs a layer");
  size_t slabs = 0, nodes = 0, weights = 0;
  for (const auto &layer : topology.layers) {
    if (layer.empty() || std::ranges::count(layer, 0, &Slab::size)) fail(fault, "a layer or slab has no units");
    for (const Slab &slab : layer) {
      if (++slabs > max_slabs || slab.size > max_nodes - nodes)
        fail(fault, "a net has at most %zu layers or slabs and %zu units", max_slabs, max_nodes);
      nodes += slab.size;
    }
  }
  for (size_t i = 0; i < topology.links.size(); i++) {
    const Link &link = topology.links[i];
    if (!fits_its_ends(topology, link)) fail(fault, "link %zu does not fit the layers that it joins", i);
    weights += weight_count(link.type, topology.size(link.sources[0]), topology.size(link.destinations[0]));
    if (i >= max_links || weights > max_weights)
      fail(fault, "a net has at most %zu links and %zu weights", max_links, max_weights);
  }
  if (topology.recurrent()) fail(fault, "the net is recurrent, but a model predicts each row by itself");
}

Topology with_weights(Topology topology, ConstVector weights) {
  const WeightLayout layout(topology);
  for (size_t i = 0; i < layout.links.size(); i++) topology.links[i].block.weights = layout.links[i].all.of(weights);
  topology.flag_slabs();
  return topology;
}

Network::Network(Topology topology) : topology_(std::move(topology)), graph_(compile()) {}

Graph Network::compile() {
  const auto room_for = [](const Link &link) { return (link.block.weights.size() + 7) / 8 * 8; };
  size_t room = 0;
  for (const Link &link : topology_.links) room += room_for(link);
  double *next = storage_.vector(room).data();
  for (Link &link : topology_.links) {
    link.block.weights = {next, std::ranges::copy(link.block.weights, next).out};
    next += room_for(link);
  }
  return topology_.graph(Layout::compact);
}

} // namespace nodal
