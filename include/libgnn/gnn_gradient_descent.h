/* Gradient descent with learning rate mu. See gnn_gradient_descent(3). */
#ifndef _GNN_GRADIENT_DESCENT_H_
#define _GNN_GRADIENT_DESCENT_H_

#include "gnn_trainer.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_trainer *gnn_gradient_descent_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data, double mu);
int gnn_gradient_descent_set_mu(gnn_trainer *trainer, double mu);
double gnn_gradient_descent_get_mu(gnn_trainer *trainer);

#ifdef __cplusplus
}
#endif

#endif
