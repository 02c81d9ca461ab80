/* The mean of the input's slices. See gnn_divergence(3). */
#ifndef _GNN_CONVERGENCE_H_
#define _GNN_CONVERGENCE_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_convergence {
  gnn_node node;
  size_t rep; /* the slices, of which the last may be short */
} gnn_convergence;

gnn_node *gnn_convergence_new(size_t input_size, size_t output_size);

#ifdef __cplusplus
}
#endif

#endif
