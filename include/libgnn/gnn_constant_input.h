/* An input with a single sample. See gnn_input(3). */
#ifndef _GNN_CONSTANT_INPUT_H_
#define _GNN_CONSTANT_INPUT_H_

#include "gnn_input.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_input *gnn_constant_input_new_from_vector(const gsl_vector *v);
gnn_input *gnn_constant_input_new(size_t n, double value);

#ifdef __cplusplus
}
#endif

#endif
