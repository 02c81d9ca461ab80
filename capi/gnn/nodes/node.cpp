// Building, inspecting and destroying trees of nodes.
#include "capi/gnn/nodes/node.h"

#include "capi/gnn/nodes/builtin.h"
#include "capi/gnn/nodes/defaults.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace nodal::gnn {
namespace {

// Every walk over a tree is recursive, and so are programs' own callbacks.
constexpr size_t max_levels = 1000;

size_t levels(const gnn_node &node) {
  size_t below = 0;
  for (const gnn_node *child : children(node)) below = std::max(below, levels(*child));
  return below + 1;
}

// The order of a tree's parameters: a node's own, then each child's subtree.
void list_handles(const gnn_node &node, const char *type, std::vector<gnn_phandle *> &handles) {
  if (node.ph && node.ph->l > 0 && (!type || std::strcmp(node.type, type) == 0)) handles.push_back(node.ph);
  for (const gnn_node *child : children(node)) list_handles(*child, type, handles);
}

// Those of the node and its ancestors, all or none. Each keeps its address.
void refresh_bundles(gnn_node &node) {
  Bundle fresh = search_params(node, nullptr);
  if (node.super) refresh_bundles(*node.super);
  std::swap(node.pb->next, fresh->next);
}

void replace_handle(gnn_node &node, Handle handle) {
  handle.reset(std::exchange(node.ph, handle.release()));
  try {
    refresh_bundles(node);
  } catch (...) {
    handle.reset(std::exchange(node.ph, handle.release()));
    throw;
  }
}

// A node that gnn_node_init has prepared.
gnn_node &unfinished_arg(gnn_node *node) {
  require(required("the node", node).pb, "gnn_node_init has failed for this node");
  require(!builtin(*node), "a built-in node cannot be rebuilt");
  return *node;
}

} // namespace

Bundle search_params(const gnn_node &node, const char *type) {
  std::vector<gnn_phandle *> handles;
  list_handles(node, type, handles);
  return new_bundle(handles);
}

void init_node(gnn_node &node, const char *type, gnn_node_f f, gnn_node_df dx, gnn_node_df dw,
               gnn_node_destructor destroy) {
  node = {};
  node.type = &required("the type", type);
  node.pb = new_bundle().release();
  node.f = f ? f : default_f;
  node.dx = dx ? dx : default_dx;
  node.dw = dw ? dw : default_dw;
  node.destroy = destroy ? destroy : [](gnn_node *) {};
}

void set_sizes(gnn_node &node, size_t inputs, size_t outputs, size_t parameters) {
  require(!node.super, "a node that has a parent cannot change its sizes");
  size_arg("the input size", inputs);
  size_arg("the output size", outputs);
  replace_handle(node, new_handle(parameters));
  node.n = static_cast<int>(inputs);
  node.m = static_cast<int>(outputs);
  node.x = node.dy = {};
}

void install(gnn_node &node, std::span<gnn_node *const> subnodes) {
  require(!node.sub, "the node has children already");
  const gnn_node *root = &node;
  size_t level = 1;
  for (; root->super; level++) root = root->super;

  Allocated<gnn_node *> sub(allocate<gnn_node *>(subnodes.size()));
  node.sub = sub.get();
  try {
    for (gnn_node *child : subnodes) {
      require(!child->super, "a child has a parent already, or is listed twice");
      require(child != root, "a node cannot be its own descendant");
      if (level + levels(*child) > max_levels) fail(Fault::argument, "a tree has at most %zu levels", max_levels);
      child->super = &node;
      node.sub[node.nsub++] = child;
    }
    refresh_bundles(node);
  } catch (...) {
    for (gnn_node *child : children(node)) child->super = nullptr;
    node.sub = nullptr;
    node.nsub = 0;
    throw;
  }
  node.sub = sub.release();
}

void destroy_tree(gnn_node &root) {
  if (root.destroy) root.destroy(&root);
  for (gnn_node *child : children(root)) destroy_tree(*child);
  if (root.ph) Unref()(root.ph);
  DestroyBundle()(root.pb);
  std::free(root.sub);
  std::free(&root);
}

std::vector<gnn_node *> listed_nodes(size_t count, va_list list) {
  size_arg("the number of children", count);
  std::vector<gnn_node *> nodes;
  while (nodes.size() < count) nodes.push_back(&node_arg(va_arg(list, gnn_node *), "a child"));
  return nodes;
}

std::vector<gnn_node *> listed_nodes(const gnn_node_vector *vector) {
  std::vector<gnn_node *> nodes(size_arg("the number of children", required("the node vector", vector).size));
  for (size_t i = 0; i < nodes.size(); i++) nodes[i] = &node_arg(vector->data[i * vector->stride], "a child");
  return nodes;
}

} // namespace nodal::gnn

using namespace nodal::gnn;

int gnn_node_init(gnn_node *node, const char *type, gnn_node_f f, gnn_node_df dx, gnn_node_df dw,
                  gnn_node_destructor dest) {
  return guarded(__func__, [&] { init_node(required("the node", node), type, f, dx, dw, dest); });
}

int gnn_node_set_sizes(gnn_node *node, int n, int m, int l) {
  return guarded(__func__, [&] {
    require(l >= 0, "the number of parameters is negative");
    set_sizes(unfinished_arg(node), n, m, l);
  });
}

int gnn_node_destroy(gnn_node *node) {
  return guarded(__func__, [&] {
    require(!required("the node", node).super, "the node belongs to its parent: destroy the root");
    destroy_tree(*node);
  });
}

int gnn_node_is_root(gnn_node *node) {
  return guarded(__func__, 0, [&] { return int{!required("the node", node).super}; });
}

const char *gnn_node_get_type_name(gnn_node *node) {
  return guarded(__func__, nullptr, [&] { return required("the node", node).type; });
}

int gnn_node_input_get_size(gnn_node *node) {
  return guarded(__func__, -1, [&] { return required("the node", node).n; });
}

int gnn_node_output_get_size(gnn_node *node) {
  return guarded(__func__, -1, [&] { return required("the node", node).m; });
}

int gnn_node_param_share(const gnn_node *node, gnn_node *client) {
  return guarded(__func__, [&] {
    node_arg(node);
    require(!node_arg(client, "the client").super, "the client must be a root");
    require(!node->nsub && !client->nsub, "nodes that have children cannot share");
    require(std::strcmp(node->type, client->type) == 0, "the nodes differ in type");
    require(node->n == client->n && node->m == client->m && node->ph->l == client->ph->l, "the nodes differ in size");
    replace_handle(*client, reference(*node->ph));
    if (Builtin *own = builtin(*client)) own->behaviour->bind_views();
  });
}

int gnn_node_sub_install(gnn_node *node, int nsub, va_list subs) {
  return guarded(__func__, [&] { install(unfinished_arg(node), listed_nodes(nsub, subs)); });
}

int gnn_node_sub_install_specific(gnn_node *node, int nsub, ...) {
  va_list subs;
  va_start(subs, nsub);
  int status = guarded(__func__, [&] { install(unfinished_arg(node), listed_nodes(nsub, subs)); });
  va_end(subs);
  return status;
}

int gnn_node_sub_install_node_vector(gnn_node *node, gnn_node_vector *v) {
  return guarded(__func__, [&] { install(unfinished_arg(node), listed_nodes(v)); });
}

int gnn_node_sub_get_number(gnn_node *node) {
  return guarded(__func__, -1, [&] { return required("the node", node).nsub; });
}

gnn_node *gnn_node_sub_get_node_at(gnn_node *node, int i) {
  return guarded(__func__, nullptr, [&] { return child_at(required("the node", node), i); });
}

gnn_pbundle *gnn_node_sub_search_params(gnn_node *node, const char *type) {
  return guarded(__func__, nullptr,
                 [&] { return search_params(required("the node", node), &required("the type", type)).release(); });
}
