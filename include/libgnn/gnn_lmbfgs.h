/* The memoryless BFGS trainer. See gnn_bfgs(3). */
#ifndef _GNN_LMBFGS_H_
#define _GNN_LMBFGS_H_

#include "gnn_line_search.h"
#include "gnn_trainer.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GNN_LMBFGS_TOL 0.0001
#define GNN_LMBFGS_STEP 0.1
#define GNN_LMBFGS_RESTART 100
#define GNN_LMBFGS_ALPHA gnn_line_search_brent

typedef double (*gnn_lmbfgs_beta)(gnn_trainer *trainer);

typedef struct _gnn_lmbfgs gnn_lmbfgs;
struct _gnn_lmbfgs {
  gnn_trainer trainer;
  gsl_vector *wnew, *wold, *gnew, *gold, *v, *p;
  gnn_line *line;
  gnn_line_search_type alpha;
  double step, tol;
  size_t iteration, restart;
};

gnn_trainer *gnn_lmbfgs_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data);

int gnn_lmbfgs_set_tol(gnn_trainer *trainer, double tol);
double gnn_lmbfgs_get_tol(gnn_trainer *trainer);
int gnn_lmbfgs_set_step(gnn_trainer *trainer, double step);
double gnn_lmbfgs_get_step(gnn_trainer *trainer);
int gnn_lmbfgs_set_restart(gnn_trainer *trainer, size_t restart);
size_t gnn_lmbfgs_get_restart(gnn_trainer *trainer);
int gnn_lmbfgs_set_line_search(gnn_trainer *trainer, gnn_line_search_type alpha);
gnn_line_search_type gnn_lmbfgs_get_alpha(gnn_trainer *trainer);

#ifdef __cplusplus
}
#endif

#endif
