/* The products of all pairs of inputs. See gnn_tanh(3). */
#ifndef _GNN_QUADRIC_H_
#define _GNN_QUADRIC_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where x_i x_j lies among the outputs, for i <= j and N inputs. i, j and the result count from 1. */
#define GNN_QUADRIC_K(i, j, N) ((N) * ((i) - 1) - (i) * ((i) - 1) / 2 + (j))

gnn_node *gnn_quadric_new(int input_size);

#ifdef __cplusplus
}
#endif

#endif
