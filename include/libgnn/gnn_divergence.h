/* Repeats the input along the output. See gnn_divergence(3). */
#ifndef _GNN_DIVERGENCE_H_
#define _GNN_DIVERGENCE_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_divergence {
  gnn_node node;
  size_t rep; /* the copies, of which the last may be partial */
} gnn_divergence;

gnn_node *gnn_divergence_new(size_t input_size, size_t output_size);

#ifdef __cplusplus
}
#endif

#endif
