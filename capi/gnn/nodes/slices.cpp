// The nodes that repeat or merge slices: gnn_divergence_new, gnn_convergence_new and gnn_gcomm_new.
#include "lib/net/slices.h"
#include "capi/gnn/nodes/leaf.h"

#include <libgnn/gnn_gcomm.h>

using namespace nodal;
using namespace nodal::gnn;

gnn_node *gnn_divergence_new(size_t input_size, size_t output_size) {
  return guarded(__func__, nullptr, [&] {
    NewNode node(Kind::divergence, input_size, output_size, 0);
    node->divergence.rep = slice_count(output_size, input_size);
    return node.behave<Leaf>(&divergence_kernel()).release();
  });
}

gnn_node *gnn_convergence_new(size_t input_size, size_t output_size) {
  return guarded(__func__, nullptr, [&] {
    NewNode node(Kind::convergence, input_size, output_size, 0);
    node->convergence.rep = slice_count(input_size, output_size);
    return node.behave<Leaf>(&convergence_kernel()).release();
  });
}

gnn_node *gnn_gcomm_new(size_t input_size, size_t output_size) {
  return guarded(__func__, nullptr, [&] {
    size_t members = slice_count(input_size, size_arg("the output size", output_size));
    return NewNode(Kind::gcomm, input_size, output_size, members).behave<Leaf>(&committee_kernel()).release();
  });
}
