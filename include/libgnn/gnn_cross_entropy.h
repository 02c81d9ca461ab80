/* The cross entropy of outputs that are probabilities. See gnn_criterion(3). */
#ifndef _GNN_CROSS_ENTROPY_H_
#define _GNN_CROSS_ENTROPY_H_

#include "gnn_criterion.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GNN_CROSS_ENTROPY_EPS 0.0001

gnn_criterion *gnn_cross_entropy_new(size_t size);
double gnn_cross_entropy_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t);
int gnn_cross_entropy_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy);

#ifdef __cplusplus
}
#endif

#endif
