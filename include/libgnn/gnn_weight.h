/* A layer of weights: y = A x + B. See gnn_weight(3). */
#ifndef _GNN_WEIGHT_H_
#define _GNN_WEIGHT_H_

#include "gnn_node.h"
#include <gsl/gsl_matrix.h>

#ifdef __cplusplus
extern "C" {
#endif

gnn_node *gnn_weight_new(int input_size, int output_size); /* all 0 */
int gnn_weight_init(gnn_node *node);                       /* randomises what is not frozen */

/* Live views of the values, the gradient and the flags. A has a row for each output. */
gsl_matrix *gnn_weight_get_A(gnn_node *node);
gsl_vector *gnn_weight_get_B(gnn_node *node);
gsl_matrix *gnn_weight_get_dA(gnn_node *node);
gsl_vector *gnn_weight_get_dB(gnn_node *node);
gsl_matrix_int *gnn_weight_get_Af(gnn_node *node);
gsl_vector_int *gnn_weight_get_Bf(gnn_node *node);

/* i is an input and j an output. To connect sets and unfreezes; to disconnect zeroes and freezes. */
int gnn_weight_connect(gnn_node *node, size_t i, size_t j, double strength);
int gnn_weight_disconnect(gnn_node *node, size_t i, size_t j);
int gnn_weight_connect_all(gnn_node *node, double strength);
int gnn_weight_disconnect_all(gnn_node *node);
int gnn_weight_connect_input(gnn_node *node, size_t i, double strength);
int gnn_weight_disconnect_input(gnn_node *node, size_t i);
int gnn_weight_freeze_connection(gnn_node *node, size_t i, size_t j);
int gnn_weight_unfreeze_connection(gnn_node *node, size_t i, size_t j);
int gnn_weight_freeze_all_connections(gnn_node *node);
int gnn_weight_unfreeze_all_connections(gnn_node *node);

int gnn_weight_connect_bias(gnn_node *node, size_t j, double strength);
int gnn_weight_disconnect_bias(gnn_node *node, size_t j);
int gnn_weight_connect_all_bias(gnn_node *node, double strength);

#ifdef __cplusplus
}
#endif

#endif
