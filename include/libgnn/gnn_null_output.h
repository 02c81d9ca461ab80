/* An output that discards everything. See gnn_output(3). */
#ifndef _GNN_NULL_OUTPUT_H_
#define _GNN_NULL_OUTPUT_H_

#include "gnn_output.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_output *gnn_null_output_new(void);

#ifdef __cplusplus
}
#endif

#endif
