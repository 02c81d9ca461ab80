/* Second derivatives of the cost by the parameters. See gnn_hessian(3). */
#ifndef _GNN_HESSIAN_H_
#define _GNN_HESSIAN_H_

#include "gnn_evaluation.h"

#ifdef __cplusplus
extern "C" {
#endif

int gnn_hessian_vector_mult(gnn_line *line, const gsl_vector *v, gsl_vector *vH, double eps);
int gnn_hessian_diagonal(gnn_line *line, gsl_vector *H, double eps);
int gnn_hessian_finite_differences(gnn_line *line, gsl_matrix *H, double eps);

int gnn_hessian_levenberg_marquadt_init(gnn_grad *grad, gsl_matrix *H);
int gnn_hessian_levenberg_marquadt(gnn_grad *grad, gsl_matrix *H, size_t k);
int gnn_hessian_inverse_init(gnn_grad *grad, gsl_matrix *H, double alpha);
int gnn_hessian_inverse(gnn_grad *grad, gsl_matrix *H, size_t k);

#ifdef __cplusplus
}
#endif

#endif
