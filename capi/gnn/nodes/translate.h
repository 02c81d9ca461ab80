// A tree of built-in nodes as a graph of the core's, which runs on tiles.
#pragma once

#include "capi/gnn/nodes/node.h"
#include "lib/net/graph.h"

#include <optional>

namespace nodal::gnn {

class Translation {
public:
  // The graph of the tree as it is now, or nullptr if a program's own node or callback is in it. It lasts until
  // the next call, and is rebuilt only if the tree has changed, which takes a few comparisons a node to find out.
  //
  // Block i is handle i of the root's bundle, viewed in place, and all are trained: the graph's gradient has the
  // bundle's layout, and frozen parameters are the caller's to mask. Passes of the graph leave the nodes' x, dy and
  // gradients alone, but advance the history of FIR nodes, which make the graph ordered.
  const Graph *graph(const gnn_node &root);

private:
  // What the graph took from one node.
  struct Fingerprint {
    const gnn_node *node;
    const Kernel *kernel;
    const double *weights;
    bool built_in;

    bool operator==(const Fingerprint &) const = default;
  };
  static Fingerprint fingerprint(const gnn_node &node);
  static void record(const gnn_node &node, std::vector<Fingerprint> &nodes);
  bool matches(const gnn_node &node, size_t &next) const;
  bool current(const gnn_node &root) const;

  std::vector<Fingerprint> nodes_; // parents first
  std::optional<Graph> graph_;
};

} // namespace nodal::gnn
