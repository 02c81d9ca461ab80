/* The mean squared relative error. See gnn_criterion(3). */
#ifndef _GNN_MSRE_H_
#define _GNN_MSRE_H_

#include "gnn_criterion.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_criterion *gnn_msre_new(size_t size);
double gnn_msre_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t);
int gnn_msre_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy);

#ifdef __cplusplus
}
#endif

#endif
