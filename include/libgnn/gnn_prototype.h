/* The Euclidean distances from the input to trainable points. See gnn_prototype(3). */
#ifndef _GNN_PROTOTYPE_H_
#define _GNN_PROTOTYPE_H_

#include "gnn_node.h"
#include <gsl/gsl_matrix.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_prototype {
  gnn_node node;
  gsl_vector *y;         /* the latest output */
  gsl_vector *row, *col; /* work space that the library leaves alone */
  gsl_matrix_view D_view, dD_view;
  gsl_matrix_int_view Df_view;
  gsl_matrix *D, *dD; /* a prototype in each row; the gradient */
  gsl_matrix_int *Df; /* the flags */
} gnn_prototype;

gnn_node *gnn_prototype_new(size_t input_size, size_t output_size, double min, double max);
gnn_node *gnn_prototype_standard_new(size_t input_size, size_t output_size); /* drawn from [-1, 1) */

int gnn_prototype_vector_freeze(gnn_node *node, size_t j);
int gnn_prototype_vector_unfreeze(gnn_node *node, size_t j);
int gnn_prototype_vector_set(gnn_node *node, size_t j, const gsl_vector *v);
int gnn_prototype_vector_get(gnn_node *node, size_t j, gsl_vector *v);

#ifdef __cplusplus
}
#endif

#endif
