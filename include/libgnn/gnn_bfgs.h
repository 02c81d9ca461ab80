/* The BFGS trainer. See gnn_bfgs(3). */
#ifndef _GNN_BFGS_H_
#define _GNN_BFGS_H_

#include "gnn_line_search.h"
#include "gnn_trainer.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GNN_BFGS_TOL 0.0001
#define GNN_BFGS_STEP 0.1
#define GNN_BFGS_RESTART 100
#define GNN_BFGS_ALPHA gnn_line_search_brent

typedef double (*gnn_bfgs_beta)(gnn_trainer *trainer);

typedef struct _gnn_bfgs gnn_bfgs;
struct _gnn_bfgs {
  gnn_trainer trainer;
  gsl_vector *wnew, *wold, *gnew, *gold, *u, *v, *p, *q;
  gsl_matrix *G; /* the estimate of the inverse Hessian */
  gsl_matrix_view Uview, Vview, Pview, Qview;
  gsl_matrix *U, *V, *P, *Q;
  gnn_line *line;
  gnn_line_search_type alpha;
  double step, tol;
  size_t iteration, restart;
};

gnn_trainer *gnn_bfgs_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data);

int gnn_bfgs_set_tol(gnn_trainer *trainer, double tol);
double gnn_bfgs_get_tol(gnn_trainer *trainer);
int gnn_bfgs_set_step(gnn_trainer *trainer, double step);
double gnn_bfgs_get_step(gnn_trainer *trainer);
int gnn_bfgs_set_restart(gnn_trainer *trainer, size_t restart);
size_t gnn_bfgs_get_restart(gnn_trainer *trainer);
int gnn_bfgs_set_line_search(gnn_trainer *trainer, gnn_line_search_type alpha);
gnn_line_search_type gnn_bfgs_get_alpha(gnn_trainer *trainer);

#ifdef __cplusplus
}
#endif

#endif
