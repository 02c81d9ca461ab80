/* Finite impulse response filters over the latest inputs. See gnn_fir(3). */
#ifndef _GNN_FIR_H_
#define _GNN_FIR_H_

#include "gnn_node.h"
#include <gsl/gsl_matrix.h>

#ifdef __cplusplus
extern "C" {
#endif

gnn_node *gnn_fir_new(size_t input_size, size_t output_size, size_t delay); /* all 0 */
int gnn_fir_init(gnn_node *node);                                           /* randomises what is not frozen */

#ifdef __cplusplus
}
#endif

#endif
