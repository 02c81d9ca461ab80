// A topology with weights of its own, ready to run.
//
// The weights are one vector: those of the trained links in order, as in a gradient, and then those of the locked ones.
#pragma once

#include "lib/base/error.h"
#include "lib/net/topology.h"

namespace nodal {

struct Extent {
  size_t first = 0, count = 0;

  size_t end() const { return first + count; }
  template <class Range> auto of(Range &&all) const { return std::span(all).subspan(first, count); }
};

// Where a link's weights lie.
struct LinkWeights {
  size_t inputs, outputs;
  Extent all;
  Extent connections, biases; // what may be penalised. Centres and widths are neither: 0 is no simpler for them.
};

struct WeightLayout {
  explicit WeightLayout(const Topology &topology);

  std::vector<LinkWeights> links;
  size_t trained = 0, total = 0;
};

// Throws `fault` unless the topology is within the limits, every link fits its ends, and none is recurrent.
void check_topology(const Topology &topology, Fault fault);

// The topology, with its links viewing those weights and its slabs flagged for them.
Topology with_weights(Topology topology, ConstVector weights);

// Holds a copy of the weights that its links view, each link's from the start of a cache line.
class Network {
public:
  explicit Network(Topology topology);
  Network(const Network &other) : Network(other.topology_) {}
  Network(Network &&) = default;
  Network &operator=(const Network &) = delete;
  Network &operator=(Network &&) = default;

  const Topology &topology() const { return topology_; }
  const Graph &graph() const { return graph_; }

private:
  Graph compile();

  Topology topology_;
  Buffer storage_;
  Graph graph_;
};

} // namespace nodal
