// Lays a tree out over the rows of a tile. Serial and parallel nodes only decide which rows each leaf uses.
#include "capi/gnn/nodes/translate.h"

#include "capi/gnn/nodes/leaf.h"

#include <algorithm>
#include <unordered_map>

namespace nodal::gnn {
namespace {

// These take nodes that are built in.
Kind kind_of(const gnn_node &node) { return builtin(node)->kind; }

const Kernel *kernel_of(const gnn_node &node) {
  return node.nsub ? nullptr : static_cast<const Leaf *>(builtin(node)->behaviour)->kernel();
}

bool works_in_place(const gnn_node &node) { return !node.nsub && kernel_of(node)->traits.activation; }

// Whether the next node may write over this one's output.
bool output_is_spare(const gnn_node &node) {
  auto nodes = children(node);
  if (kind_of(node) == Kind::serial) return output_is_spare(*nodes.back());
  return !needs_output(kind_of(node)) &&
         std::all_of(nodes.begin(), nodes.end(), [](const gnn_node *child) { return output_is_spare(*child); });
}

class Planner {
public:
  static Wiring plan(const gnn_node &root) {
    Planner planner;
    Wiring &wiring = planner.wiring_;
    for (const gnn_phandle &handle : Handles(*root.pb)) {
      planner.blocks_[&handle] = wiring.blocks.size();
      wiring.blocks.push_back({weights(handle)});
    }
    wiring.inputs = planner.new_rows(root.n);
    wiring.outputs = planner.new_rows(root.m);
    planner.place(root, wiring.inputs, wiring.outputs, false);
    return std::move(wiring);
  }

private:
  RowRange new_rows(size_t count) {
    wiring_.rows += count;
    return {wiring_.rows - count, count};
  }

  // `trained` tells whether any parameter lies behind the source.
  void place(const gnn_node &node, RowRange source, RowRange destination, bool trained) {
    switch (kind_of(node)) {
    case Kind::serial: return place_in_series(children(node), source, destination, trained);
    case Kind::parallel: return place_side_by_side(children(node), source.first, destination.first, trained);
    default: wiring_.steps.push_back({kernel_of(node), source, destination, block_of(*node.ph), trained});
    }
  }

  void place_in_series(std::span<gnn_node *const> nodes, RowRange source, RowRange destination, bool trained) {
    // From the end, because a node whose output is activated in place writes to the activation's rows.
    std::vector<RowRange> outputs(nodes.size(), destination);
    for (size_t i = nodes.size() - 1; i > 0; i--)
      outputs[i - 1] = works_in_place(*nodes[i]) && output_is_spare(*nodes[i - 1]) ? outputs[i] : new_rows(nodes[i]->n);
    for (size_t i = 0; i < nodes.size(); i++) {
      place(*nodes[i], i > 0 ? outputs[i - 1] : source, outputs[i], trained);
      trained = trained || parameter_count(*nodes[i]->pb) > 0;
    }
  }

  void place_side_by_side(std::span<gnn_node *const> nodes, size_t source, size_t destination, bool trained) {
    for (const gnn_node *node : nodes) {
      size_t inputs = node->n, outputs = node->m;
      place(*node, {source, inputs}, {destination, outputs}, trained);
      source += inputs;
      destination += outputs;
    }
  }

  size_t block_of(const gnn_phandle &handle) const {
    if (handle.l == 0) return Step::no_block;
    auto found = blocks_.find(&handle);
    require(found != blocks_.end(), "a node's handle is missing from its root's bundle");
    return found->second;
  }

  Wiring wiring_;
  std::unordered_map<const gnn_phandle *, size_t> blocks_;
};

} // namespace

Translation::Fingerprint Translation::fingerprint(const gnn_node &node) {
  bool built_in = unaltered(node);
  return {&node, built_in ? kernel_of(node) : nullptr, node.ph->w->data, built_in};
}

void Translation::record(const gnn_node &node, std::vector<Fingerprint> &nodes) {
  nodes.push_back(fingerprint(node));
  for (const gnn_node *child : children(node)) record(*child, nodes);
}

bool Translation::matches(const gnn_node &node, size_t &next) const {
  if (next == nodes_.size() || nodes_[next++] != fingerprint(node)) return false;
  for (const gnn_node *child : children(node))
    if (!matches(*child, next)) return false;
  return true;
}

bool Translation::current(const gnn_node &root) const {
  size_t next = 0;
  if (!matches(root, next) || next != nodes_.size()) return false;
  if (!graph_) return true;
  auto block = graph_->blocks().begin(), end = graph_->blocks().end();
  for (const gnn_phandle &handle : Handles(*root.pb)) {
    if (block == end || block->weights.data() != weights(handle).data()) return false;
    ++block;
  }
  return block == end;
}

const Graph *Translation::graph(const gnn_node &root) {
  if (!current(root)) {
    nodes_.clear(); // so that a failure below is not mistaken for a result
    graph_.reset();
    std::vector<Fingerprint> nodes;
    record(root, nodes);
    if (std::all_of(nodes.begin(), nodes.end(), [](const Fingerprint &node) { return node.built_in; }))
      graph_.emplace(Planner::plan(root));
    nodes_ = std::move(nodes);
  }
  return graph_ ? &*graph_ : nullptr;
}

} // namespace nodal::gnn
