/* A criterion plus nu times the sum of w^2 / (wp^2 + w^2), and pruning. See gnn_weight_elimination(3). */
#ifndef _GNN_WEIGHT_ELIMINATION_H_
#define _GNN_WEIGHT_ELIMINATION_H_

#include "gnn_criterion.h"
#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

/* On success the result owns crit and pb. */
gnn_criterion *gnn_weight_elimination_new(gnn_criterion *crit, double nu, double wp, gnn_node *node);
gnn_criterion *gnn_weight_elimination_new_with_type(gnn_criterion *crit, double nu, double wp, gnn_node *node,
                                                    const char *type);
gnn_criterion *gnn_weight_elimination_new_with_pbundle(gnn_criterion *crit, double nu, double wp, gnn_pbundle *pb);

int gnn_weight_elimination_set_nu(gnn_criterion *crit, double nu);
double gnn_weight_elimination_get_nu(gnn_criterion *crit);
int gnn_weight_elimination_set_wp(gnn_criterion *crit, double wp);
double gnn_weight_elimination_get_wp(gnn_criterion *crit);

/* Sets to 0, and freezes, each penalised parameter whose magnitude is below th. */
int gnn_weight_elimination_prun(gnn_criterion *crit, double th);

double gnn_weight_elimination_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t);
int gnn_weight_elimination_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy);

#ifdef __cplusplus
}
#endif

#endif
