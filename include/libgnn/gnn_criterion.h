/* The cost of one output vector against its target. See gnn_criterion(3). */
#ifndef _GNN_CRITERION_H_
#define _GNN_CRITERION_H_

#include "gnn_globals.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_criterion gnn_criterion;
typedef double (*gnn_criterion_e)(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t);
typedef int (*gnn_criterion_dy)(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy);
typedef void (*gnn_criterion_destructor)(gnn_criterion *crit);

struct _gnn_criterion {
  const char *type;
  size_t m;
  const gsl_vector *y; /* the pair last given to gnn_criterion_evaluate_e */
  const gsl_vector *t;
  gnn_criterion_e e;
  gnn_criterion_dy dy;
  gnn_criterion_destructor destroy;
};

int gnn_criterion_init(gnn_criterion *crit, const char *type, size_t size, gnn_criterion_e e, gnn_criterion_dy dy,
                       gnn_criterion_destructor destroy);
void gnn_criterion_destroy(gnn_criterion *crit);
size_t gnn_criterion_get_size(gnn_criterion *crit);
const char *gnn_criterion_get_type(gnn_criterion *crit);

double gnn_criterion_evaluate_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t);
int gnn_criterion_evaluate_dy(gnn_criterion *crit, gsl_vector *dy);
int gnn_criterion_eval_dy(gnn_criterion *crit, gsl_vector *dy);

#ifdef __cplusplus
}
#endif

#endif
