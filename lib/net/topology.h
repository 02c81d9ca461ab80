// A layered net: layers of slabs, and links between any of them. Translated to a Graph to be run.
#pragma once

#include "lib/net/graph.h"
#include "lib/net/links.h"

#include <compare>

namespace nodal {

struct Slab {
  size_t size = 0;
  Function function = Function::identity;
  const Kernel *custom = nullptr; // used instead of the function
  bool needs_slope = true;        // see Topology::flag_slabs
};

struct Place {
  static constexpr int whole = -1;
  int layer = 0, slab = whole;

  // The order of a pass: the links into a whole layer, then slab by slab their links and their activation.
  auto operator<=>(const Place &) const = default;
};

// Apart from a product, a link with several sources or destinations joins every pair with the same weights.
struct Link {
  LinkType type = LinkType::linear;
  std::vector<Place> sources{}, destinations{};
  Block block{};
  std::vector<const Kernel *> custom{}; // used instead of the type: an opaque kernel for each destination
};

// How a layer's net inputs and outputs lie in a tile.
enum class Layout {
  exposed,  // layer after layer, the net inputs and then the outputs, for a program to see
  tangents, // the same, but an identity takes no rows of its own
  compact,  // an activation works in place where it can, which rules out the passes over tangents
};

struct Topology {
  std::vector<std::vector<Slab>> layers{};
  std::vector<Link> links{};

  size_t size(Place place) const;

  // Whether some link reads nodes that have not yet been activated, and so gets the previous pattern's outputs.
  bool recurrent() const;

  // Sets needs_slope where a trained link lies behind the slab, and clears it elsewhere.
  void flag_slabs();

  // Block i of the graph belongs to link i.
  Graph graph(Layout layout) const;
};

// The rows of a tile that hold each layer and slab.
class Placement {
public:
  Placement(const Topology &topology, Layout layout);

  size_t rows() const { return rows_; }
  RowRange net_inputs(Place place) const;
  RowRange outputs(Place place) const;

private:
  struct LayerRows {
    size_t net_inputs, outputs;
    std::vector<size_t> bounds; // of the slabs, from the start of the layer
  };
  std::vector<LayerRows> layers_;
  size_t rows_ = 0;
};

} // namespace nodal
