/* Positive outputs that sum to 1. See gnn_tanh(3). */
#ifndef _GNN_SOFTMAX_H_
#define _GNN_SOFTMAX_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_node *gnn_softmax_new(int input_size);

#ifdef __cplusplus
}
#endif

#endif
