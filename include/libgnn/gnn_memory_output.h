/* An output that stores each sample in a row of a matrix. See gnn_output(3). */
#ifndef _GNN_MEMORY_OUTPUT_H_
#define _GNN_MEMORY_OUTPUT_H_

#include <gsl/gsl_matrix.h>

#include "gnn_output.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_output *gnn_memory_output_new(size_t size, size_t n);
/* On success the result owns m. */
gnn_output *gnn_memory_output_new_from_matrix(gsl_matrix *m);
const gsl_matrix *gnn_memory_output_get_matrix(gnn_output *set);
int gnn_memory_output_save(gnn_output *set, const char *filename);

#ifdef __cplusplus
}
#endif

#endif
