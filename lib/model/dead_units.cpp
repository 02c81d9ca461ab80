#include "lib/model/dead_units.h"

#include "lib/linalg/elementwise.h"

#include <algorithm>
#include <utility>

namespace nodal {
namespace {

template <class T> using ByUnit = std::vector<std::vector<T>>;

// Sets a value for each unit of each layer: `ends` for inputs and outputs, and T() for the others.
template <class T> ByUnit<T> by_unit(const Topology &topology, T ends = {}) {
  ByUnit<T> values;
  const int last = static_cast<int>(topology.layers.size()) - 1;
  for (int layer = 0; layer <= last; layer++)
    values.emplace_back(topology.size({layer}), layer == 0 || layer == last ? ends : T());
  return values;
}

template <class T> std::span<T> at(ByUnit<T> &values, const Topology &topology, Place place) {
  size_t first = 0;
  for (int slab = 0; slab < place.slab; slab++) first += topology.layers[place.layer][slab].size;
  return std::span(values[place.layer]).subspan(first, topology.size(place));
}

bool is_plain(const Link &link) {
  return link.type == LinkType::linear && link.block.trained && link.sources.size() + link.destinations.size() == 2;
}

// Calls body(j, i, weight) for each unpruned weight of a plain link, from its unit i to its unit j.
template <class Body> void for_each_connection(const LinkWeights &where, const Member &member, const Body &body) {
  for (size_t j = 0, weight = where.all.first; j < where.outputs; j++)
    for (size_t i = 0; i < where.inputs; i++, weight++)
      if (!member.pruned[weight]) body(j, i, weight);
}

// What reaches each unit.
struct Arrivals {
  ByUnit<char> varies;
  ByUnit<double> constant; // its output, if that does not vary

  Arrivals(const Topology &topology, const WeightLayout &layout, const Member &member)
      : varies(by_unit<char>(topology, 1)), constant(by_unit<double>(topology)) {
    for (size_t n = 0; n < layout.links.size(); n++) {
      const Link &link = topology.links[n];
      for (const Place place : link.destinations) {
        const auto fed = at(varies, topology, place);
        if (!is_plain(link)) {
          std::ranges::fill(fed, 1);
          continue;
        }
        for_each_connection(layout.links[n], member, [&](size_t j, size_t, size_t) { fed[j] = 1; });
        add(at(constant, topology, place), layout.links[n].biases.of(member.weights));
      }
    }
    for (Place place; place.layer < std::ssize(topology.layers); place.layer++)
      for (place.slab = 0; place.slab < std::ssize(topology.layers[place.layer]); place.slab++) {
        const Matrix values = as_row(at(constant, topology, place));
        apply(topology.layers[place.layer][place.slab].function, values, values);
      }
  }
};

} // namespace

ByUnit<char> used_units(const Topology &topology, const Member &member) {
  const WeightLayout layout(topology);
  ByUnit<char> used = by_unit<char>(topology, 1);
  for (size_t n = 0; n < layout.links.size(); n++)
    for (const Place place : topology.links[n].sources) {
      const auto read = at(used, topology, place);
      if (is_plain(topology.links[n]))
        for_each_connection(layout.links[n], member, [&](size_t, size_t i, size_t) { read[i] = 1; });
      else
        std::ranges::fill(read, 1);
    }
  return used;
}

void remove_dead_units(const Topology &topology, Member &member) {
  const WeightLayout layout(topology);
  for (bool changed = true; std::exchange(changed, false);) {
    const auto prune = [&](size_t weight) {
      changed |= !std::exchange(member.pruned[weight], 1);
      member.weights[weight] = 0;
    };
    ByUnit<char> used = used_units(topology, member);
    Arrivals arrivals(topology, layout, member);
    for (size_t n = 0; n < layout.links.size(); n++) {
      const Link &link = topology.links[n];
      if (!is_plain(link)) continue;
      const auto varies = at(arrivals.varies, topology, link.sources[0]);
      const auto constant = at(arrivals.constant, topology, link.sources[0]);
      const auto read = at(used, topology, link.destinations[0]);
      const Extent biases = layout.links[n].biases;
      for_each_connection(layout.links[n], member, [&](size_t j, size_t i, size_t weight) {
        if (!varies[i]) member.weights[biases.first + j] += member.weights[weight] * constant[i];
        if (!varies[i] || !read[j]) prune(weight);
      });
      for (size_t j = 0; j < biases.count; j++)
        if (!read[j]) prune(biases.first + j);
    }
  }
}

} // namespace nodal
