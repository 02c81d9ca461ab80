/* A trainable factor and offset for each input. See gnn_tanh(3). */
#ifndef _GNN_AFFINE_H_
#define _GNN_AFFINE_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_affine {
  gnn_node node;
  gsl_vector_view a_view, da_view;
  gsl_vector_int_view af_view;
  gsl_vector *buf; /* work space that the library leaves alone */
  gsl_vector_view b_view, db_view;
  gsl_vector_int_view bf_view;
  gsl_vector *a, *da; /* the factors, their gradient and their flags */
  gsl_vector_int *af;
  gsl_vector *b, *db; /* the offsets, likewise */
  gsl_vector_int *bf;
} gnn_affine;

gnn_node *gnn_affine_new(int input_size, double a, double b);
gnn_node *gnn_affine_standard_new(int input_size); /* a = 1, b = 0 */

#ifdef __cplusplus
}
#endif

#endif
