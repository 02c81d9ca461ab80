/* The activation a / (1 + exp(-b x)). See gnn_tanh(3). */
#ifndef _GNN_LOGISTIC_H_
#define _GNN_LOGISTIC_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_node *gnn_logistic_new(int input_size, double a, double b);
gnn_node *gnn_logistic_standard_new(int input_size); /* a = b = 1 */

double gnn_logistic_get_a(gnn_node *node);
void gnn_logistic_set_a(gnn_node *node, double a);
double gnn_logistic_get_b(gnn_node *node);
void gnn_logistic_set_b(gnn_node *node, double b);

#ifdef __cplusplus
}
#endif

#endif
