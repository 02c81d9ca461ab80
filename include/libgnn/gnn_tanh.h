/* The activation a tanh(b x). See gnn_tanh(3). */
#ifndef _GNN_TANH_H_
#define _GNN_TANH_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_node *gnn_tanh_new(int input_size, double a, double b);
gnn_node *gnn_tanh_standard_new(int input_size); /* a = b = 1 */
gnn_node *gnn_tanh_enhanced_new(int input_size); /* a = 1.7159, b = 2/3 */

double gnn_tanh_get_a(gnn_node *node);
void gnn_tanh_set_a(gnn_node *node, double a);
double gnn_tanh_get_b(gnn_node *node);
void gnn_tanh_set_b(gnn_node *node, double b);

#ifdef __cplusplus
}
#endif

#endif
