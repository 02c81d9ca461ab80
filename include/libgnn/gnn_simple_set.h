/* A data set made of two or three inputs. See gnn_dataset(3). */
#ifndef _GNN_SIMPLE_SET_H_
#define _GNN_SIMPLE_SET_H_

#include "gnn_dataset.h"
#include "gnn_input.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_simple_set gnn_simple_set;
struct _gnn_simple_set {
  gnn_dataset set;
  gnn_input *inputs;
  gnn_input *outputs;
  gnn_input *weights; /* NULL: every weight is 1 */
};

/* On success the result owns the inputs. */
gnn_dataset *gnn_simple_set_new(gnn_input *inputs, gnn_input *outputs, gnn_input *weights);
gnn_dataset *gnn_simple_set_from_files_new(const char *inputsFile, const char *outputsFile, const char *weightsFile);
gnn_input *gnn_simple_set_get_inputs(gnn_dataset *set);
gnn_input *gnn_simple_set_get_outputs(gnn_dataset *set);
gnn_input *gnn_simple_set_get_weights(gnn_dataset *set);

#ifdef __cplusplus
}
#endif

#endif
