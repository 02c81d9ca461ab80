/* The conjugate gradient trainer. See gnn_bfgs(3). */
#ifndef _GNN_CONJUGATE_GRADIENT_H_
#define _GNN_CONJUGATE_GRADIENT_H_

#include "gnn_line_search.h"
#include "gnn_trainer.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GNN_CONJUGATE_GRADIENT_TOL 0.0001
#define GNN_CONJUGATE_GRADIENT_STEP 0.1
#define GNN_CONJUGATE_GRADIENT_RESTART 100
#define GNN_CONJUGATE_GRADIENT_ALPHA gnn_line_search_brent
#define GNN_CONJUGATE_GRADIENT_BETA gnn_conjugate_gradient_polak_ribiere

typedef double (*gnn_conjugate_gradient_beta)(gnn_trainer *trainer);

typedef struct _gnn_conjugate_gradient gnn_conjugate_gradient;
struct _gnn_conjugate_gradient {
  gnn_trainer trainer;
  gsl_vector *gnew, *gold, *buf;
  gnn_line *line;
  gnn_conjugate_gradient_beta beta; /* assign this to choose a formula */
  gnn_line_search_type alpha;
  double step, tol;
  size_t iteration, restart;
};

gnn_trainer *gnn_conjugate_gradient_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data);

int gnn_conjugate_gradient_set_tol(gnn_trainer *trainer, double tol);
double gnn_conjugate_gradient_get_tol(gnn_trainer *trainer);
int gnn_conjugate_gradient_set_step(gnn_trainer *trainer, double step);
double gnn_conjugate_gradient_get_step(gnn_trainer *trainer);
int gnn_conjugate_gradient_set_restart(gnn_trainer *trainer, size_t restart);
size_t gnn_conjugate_gradient_get_restart(gnn_trainer *trainer);
int gnn_conjugate_gradient_set_line_search(gnn_trainer *trainer, gnn_line_search_type alpha);
gnn_line_search_type gnn_conjugate_gradient_get_alpha(gnn_trainer *trainer);

double gnn_conjugate_gradient_polak_ribiere(gnn_trainer *trainer);
double gnn_conjugate_gradient_hestenes_stiefel(gnn_trainer *trainer);
double gnn_conjugate_gradient_fletcher_reeves(gnn_trainer *trainer);

#ifdef __cplusplus
}
#endif

#endif
