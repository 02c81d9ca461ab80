/* Another data set, shuffled anew at each reset. See gnn_dataset(3). */
#ifndef _GNN_RANDOM_ORDER_H_
#define _GNN_RANDOM_ORDER_H_

#include <gsl/gsl_permutation.h>

#include "gnn_dataset.h"
#include "gnn_input.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_random_order gnn_random_order;
struct _gnn_random_order {
  gnn_dataset set;
  gnn_dataset *data;
  gsl_permutation *perm;
};

/* On success the result owns data, or the inputs. */
gnn_dataset *gnn_random_order_new(gnn_dataset *data);
gnn_dataset *gnn_random_order_from_inputs_new(gnn_input *inputs, gnn_input *outputs, gnn_input *weights);
gnn_dataset *gnn_random_order_from_file_new(const char *inputsFile, const char *outputsFile, const char *weightsFile);
gnn_dataset *gnn_random_order_get_dataset(gnn_dataset *set);

#ifdef __cplusplus
}
#endif

#endif
