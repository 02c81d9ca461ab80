/* Nodes in a chain, each feeding the next. See gnn_serial(3). */
#ifndef _GNN_SERIAL_H_
#define _GNN_SERIAL_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

/* On success the new node owns its children. */
gnn_node *gnn_serial_new(int size, ...);
gnn_node *gnn_serial_new_with_node_vector(gnn_node_vector *v);

gnn_node *gnn_serial_get_node(gnn_node *node, int i);
int gnn_serial_get_size(gnn_node *node);

#ifdef __cplusplus
}
#endif

#endif
