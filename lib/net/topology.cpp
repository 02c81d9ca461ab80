#include "lib/net/topology.h"

#include "lib/net/activations.h"

#include <algorithm>
#include <tuple>

namespace nodal {
namespace {

template <class Layers> auto slabs_of(Layers &layers, Place place) {
  const std::span all(layers[place.layer]);
  return place.slab == Place::whole ? all : all.subspan(place.slab, 1);
}

bool works_in_place(const Slab &slab) { return !slab.custom && !derivatives_need_argument(slab.function); }

struct Arrival {
  Place place;
  size_t link, destination;
};

// In the order of a pass. Of the links into one place, the newest comes first.
std::vector<Arrival> arrivals(const std::vector<Link> &links) {
  std::vector<Arrival> all;
  for (size_t i = 0; i < links.size(); i++)
    for (size_t d = 0; d < links[i].destinations.size(); d++) all.push_back({links[i].destinations[d], i, d});
  std::ranges::sort(all, [](const Arrival &a, const Arrival &b) {
    return std::tie(a.place, b.link, a.destination) < std::tie(b.place, a.link, b.destination);
  });
  return all;
}

void add_link_steps(std::vector<Step> &steps, const Topology &topology, const Placement &rows, const Arrival &arrival) {
  const Link &link = topology.links[arrival.link];
  const auto needs_slope = [&](Place place) {
    return std::ranges::any_of(slabs_of(topology.layers, place), &Slab::needs_slope);
  };
  Step step{.kernel = &link_kernel(link.type), .destination = rows.net_inputs(arrival.place), .block = arrival.link};
  if (!link.custom.empty()) {
    step.kernel = link.custom[arrival.destination];
    return steps.push_back(step);
  }
  for (const Place source : link.sources) {
    step.source = rows.outputs(source);
    step.propagates = needs_slope(source);
    if (link.type == LinkType::quadratic) step.scratch_rows = 2 * step.source.count * step.source.count;
    if (link.type == LinkType::product) {
      step.source2 = rows.outputs(link.sources[1]);
      step.propagates |= needs_slope(link.sources[1]);
      return steps.push_back(step);
    }
    steps.push_back(step);
  }
}

} // namespace

size_t Topology::size(Place place) const {
  size_t total = 0;
  for (const Slab &slab : slabs_of(layers, place)) total += slab.size;
  return total;
}

bool Topology::recurrent() const {
  for (const Link &link : links) {
    const Place earliest = std::ranges::min(link.destinations);
    for (Place source : link.sources) {
      if (source.slab == Place::whole) source.slab = static_cast<int>(layers[source.layer].size()) - 1;
      if (source >= earliest) return true;
    }
  }
  return false;
}

void Topology::flag_slabs() {
  // The links that leave each place: entry 0 of a layer for the whole of it, then one for each slab.
  std::vector<std::vector<std::vector<const Link *>>> leaving;
  for (auto &layer : layers) {
    leaving.emplace_back(layer.size() + 1);
    for (Slab &slab : layer) slab.needs_slope = false;
  }
  std::vector<const Link *> live;
  for (const Link &link : links) {
    if (link.block.trained)
      live.push_back(&link);
    else
      for (const Place source : link.sources) leaving[source.layer][source.slab + 1].push_back(&link);
  }
  std::vector<bool> wholly_flagged(layers.size()); // so that many links into a layer of many slabs cost their sum
  while (!live.empty()) {
    const Link *link = live.back();
    live.pop_back();
    for (const Place place : link->destinations) {
      if (wholly_flagged[place.layer]) continue;
      wholly_flagged[place.layer] = place.slab == Place::whole;
      for (Slab &slab : slabs_of(layers, place)) {
        slab.needs_slope = true;
        for (const size_t entry : {size_t{0}, static_cast<size_t>(&slab - layers[place.layer].data()) + 1}) {
          auto &reached = leaving[place.layer][entry];
          live.insert(live.end(), reached.begin(), reached.end());
          reached.clear();
        }
      }
    }
  }
}

Graph Topology::graph(Layout layout) const {
  const Placement rows(*this, layout);
  Wiring wiring{.rows = rows.rows(),
                .inputs = rows.net_inputs({0}),
                .outputs = rows.outputs({static_cast<int>(layers.size()) - 1}),
                .recurrent = recurrent(),
                .exposed = layout == Layout::exposed};
  for (const Link &link : links) wiring.blocks.push_back(link.block);

  const std::vector<Arrival> order = arrivals(links);
  auto next = order.begin();
  for (Place place; place.layer < std::ssize(layers); place.layer++)
    for (place.slab = 0; place.slab < std::ssize(layers[place.layer]); place.slab++) {
      for (; next != order.end() && next->place <= place; ++next) add_link_steps(wiring.steps, *this, rows, *next);
      const Slab &slab = layers[place.layer][place.slab];
      const Step step{.kernel = slab.custom ? slab.custom : &activation_kernel(slab.function),
                      .source = rows.net_inputs(place),
                      .destination = rows.outputs(place),
                      .propagates = slab.needs_slope};
      if (step.source != step.destination || slab.function != Function::identity) wiring.steps.push_back(step);
    }
  return Graph(std::move(wiring));
}

Placement::Placement(const Topology &topology, Layout layout) {
  const bool may_share = layout != Layout::exposed && !topology.recurrent();
  const auto shares_rows = [layout](const Slab &slab) {
    return works_in_place(slab) && (layout == Layout::compact || slab.function == Function::identity);
  };
  for (const auto &slabs : topology.layers) {
    std::vector<size_t> bounds{0};
    for (const Slab &slab : slabs) bounds.push_back(bounds.back() + slab.size);
    // A program's arrays each start on a cache line.
    const size_t size = layout == Layout::exposed ? (bounds.back() + 7) / 8 * 8 : bounds.back();
    const size_t outputs = may_share && std::ranges::all_of(slabs, shares_rows) ? rows_ : rows_ + size;
    layers_.push_back({rows_, outputs, std::move(bounds)});
    rows_ = outputs + size;
  }
}

RowRange Placement::net_inputs(Place place) const {
  const LayerRows &layer = layers_[place.layer];
  if (place.slab == Place::whole) return {layer.net_inputs, layer.bounds.back()};
  return {layer.net_inputs + layer.bounds[place.slab], layer.bounds[place.slab + 1] - layer.bounds[place.slab]};
}

RowRange Placement::outputs(Place place) const {
  const RowRange range = net_inputs(place);
  return {range.first + layers_[place.layer].outputs - layers_[place.layer].net_inputs, range.count};
}

} // namespace nodal
