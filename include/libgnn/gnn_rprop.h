/* Resilient propagation. See gnn_gradient_descent(3). */
#ifndef _GNN_RPROP_H_
#define _GNN_RPROP_H_

#include "gnn_trainer.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_trainer *gnn_rprop_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data, double delta0, double deltamax);
gnn_trainer *gnn_rprop_standard_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data);

int gnn_rprop_set_delta0(gnn_trainer *trainer, double delta0);
double gnn_rprop_get_delta0(gnn_trainer *trainer);
int gnn_rprop_set_deltamin(gnn_trainer *trainer, double deltamin);
double gnn_rprop_get_deltamin(gnn_trainer *trainer);
int gnn_rprop_set_deltamax(gnn_trainer *trainer, double deltamax);
double gnn_rprop_get_deltamax(gnn_trainer *trainer);
int gnn_rprop_set_nup(gnn_trainer *trainer, double nup);
double gnn_rprop_get_nup(gnn_trainer *trainer);
int gnn_rprop_set_num(gnn_trainer *trainer, double num);
double gnn_rprop_get_num(gnn_trainer *trainer);

#ifdef __cplusplus
}
#endif

#endif
