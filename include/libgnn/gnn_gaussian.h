/* Bell curves, each with a trainable amplitude and width. See gnn_prototype(3). */
#ifndef _GNN_GAUSSIAN_H_
#define _GNN_GAUSSIAN_H_

#include "gnn_node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_gaussian {
  gnn_node node;
  gsl_vector_view a_view, da_view;
  gsl_vector_int_view af_view;
  gsl_vector *y; /* the latest output */
  gsl_vector_view v_view, dv_view;
  gsl_vector_int_view vf_view;
  gsl_vector *a, *da; /* the amplitudes, their gradient and their flags */
  gsl_vector_int *af;
  gsl_vector *v, *dv; /* the widths, likewise */
  gsl_vector_int *vf;
} gnn_gaussian;

gnn_node *gnn_gaussian_new(int input_size, double a, double sigma);
gnn_node *gnn_gaussian_standard_new(int input_size); /* a = sigma = 1 */

#ifdef __cplusplus
}
#endif

#endif
