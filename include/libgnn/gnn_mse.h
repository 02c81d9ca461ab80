/* The mean squared error. See gnn_criterion(3). */
#ifndef _GNN_MSE_H_
#define _GNN_MSE_H_

#include "gnn_criterion.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_criterion *gnn_mse_new(size_t size);
double gnn_mse_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t);
int gnn_mse_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy);

#ifdef __cplusplus
}
#endif

#endif
