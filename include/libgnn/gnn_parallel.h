/* Nodes side by side, each with its own slice of the input and output. See gnn_serial(3). */
#ifndef _GNN_PARALLEL_H_
#define _GNN_PARALLEL_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_parallel {
  gnn_node node;
  size_t *in_off, *in_size, *out_off, *out_size; /* an entry for each child */
} gnn_parallel;

/* On success the new node owns its children. */
gnn_node *gnn_parallel_new(size_t size, ...);
gnn_node *gnn_parallel_new_with_node_vector(gnn_node_vector *v);

int gnn_parallel_get_input_offset(gnn_node *node, int i);
int gnn_parallel_get_input_length(gnn_node *node, int i);
int gnn_parallel_get_output_offset(gnn_node *node, int i);
int gnn_parallel_get_output_length(gnn_node *node, int i);

#ifdef __cplusplus
}
#endif

#endif
