/* A committee: a trainable weighted mean of the input's slices. See gnn_divergence(3). */
#ifndef _GNN_GCOMM_H_
#define _GNN_GCOMM_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_gcomm gnn_gcomm;
struct _gnn_gcomm {
  gnn_node node;
};

gnn_node *gnn_gcomm_new(size_t input_size, size_t output_size);

#ifdef __cplusplus
}
#endif

#endif
