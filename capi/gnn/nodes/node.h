// Trees of nodes, and their evaluation on one pattern through the stored callbacks.
#pragma once

#include "capi/gnn/nodes/bundle.h"

#include <libgnn/gnn_node.h>

#include <vector>

namespace nodal::gnn {

// A node argument whose construction is complete: it has sizes, a handle and a bundle.
template <class Node> Node &node_arg(Node *node, const char *name = "the node") {
  if (!required(name, node).ph) fail(Fault::argument, "%s has no sizes yet: call gnn_node_set_sizes", name);
  return *node;
}

inline std::span<gnn_node *const> children(const gnn_node &node) { return {node.sub, static_cast<size_t>(node.nsub)}; }
inline gnn_node *child_at(const gnn_node &node, int i) { return node.sub[index_arg("the index", i, node.nsub)]; }

// The parameters of every node of that type in the subtree, or of every node if the type is NULL.
Bundle search_params(const gnn_node &node, const char *type);

// These check the vectors' sizes and the order of the calls. A callback's status is thrown as Reported.
inline void evaluate_init(gnn_node &node) { clear_gradient(*node.pb); }
void evaluate_f(gnn_node &node, const gsl_vector &x, gsl_vector &y);
void evaluate_dx(gnn_node &node, const gsl_vector &dy, gsl_vector &dx);
void add_dw(gnn_node &node);                        // to the handles
void evaluate_dw(gnn_node &node, const Matrix &dw); // adds, zeroes what is frozen, and copies the total to a column

// The steps of building and ending a node. One that throws has changed nothing.
void init_node(gnn_node &node, const char *type, gnn_node_f f, gnn_node_df dx, gnn_node_df dw,
               gnn_node_destructor destroy);
void set_sizes(gnn_node &node, size_t inputs, size_t outputs, size_t parameters);
void install(gnn_node &node, std::span<gnn_node *const> subnodes);
void destroy_tree(gnn_node &root);

// The nodes that a constructor was given: at least one, and none NULL.
std::vector<gnn_node *> listed_nodes(size_t count, va_list list);
std::vector<gnn_node *> listed_nodes(const gnn_node_vector *vector);

} // namespace nodal::gnn
