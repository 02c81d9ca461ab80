/* Gradient descent with learning rate mu and momentum eta. See gnn_gradient_descent(3). */
#ifndef _GNN_MOMENTUM_H_
#define _GNN_MOMENTUM_H_

#include "gnn_trainer.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_trainer *gnn_momentum_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data, double mu, double eta);
int gnn_momentum_set_mu(gnn_trainer *trainer, double mu);
double gnn_momentum_get_mu(gnn_trainer *trainer);
int gnn_momentum_set_eta(gnn_trainer *trainer, double eta);
double gnn_momentum_get_eta(gnn_trainer *trainer);

#ifdef __cplusplus
}
#endif

#endif
