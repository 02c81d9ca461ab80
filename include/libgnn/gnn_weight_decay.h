/* A criterion plus nu/2 times the sum of squared parameters. See gnn_weight_elimination(3). */
#ifndef _GNN_WEIGHT_DECAY_H_
#define _GNN_WEIGHT_DECAY_H_

#include "gnn_criterion.h"
#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

/* On success the result owns crit and pb. */
gnn_criterion *gnn_weight_decay_new(gnn_criterion *crit, double nu, gnn_node *node);
gnn_criterion *gnn_weight_decay_new_with_type(gnn_criterion *crit, double nu, gnn_node *node, const char *type);
gnn_criterion *gnn_weight_decay_new_with_pbundle(gnn_criterion *crit, double nu, gnn_pbundle *pb);

int gnn_weight_decay_set_nu(gnn_criterion *crit, double nu);
double gnn_weight_decay_get_nu(gnn_criterion *crit);

double gnn_weight_decay_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t);
int gnn_weight_decay_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy);

#ifdef __cplusplus
}
#endif

#endif
