/* An input whose samples are the rows of a matrix. See gnn_input(3). */
#ifndef _GNN_MEMORY_INPUT_H_
#define _GNN_MEMORY_INPUT_H_

#include <gsl/gsl_matrix.h>

#include "gnn_input.h"

#ifdef __cplusplus
extern "C" {
#endif

/* On success the result owns m. */
gnn_input *gnn_memory_input_new_from_matrix(gsl_matrix *m);
gnn_input *gnn_memory_input_new_from_file(const char *filename);

#ifdef __cplusplus
}
#endif

#endif
