/* Evenly spaced patterns of another data set. See gnn_dataset(3). */
#ifndef _GNN_DATASET_VIEW_H_
#define _GNN_DATASET_VIEW_H_

#include "gnn_dataset.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_dataset_view gnn_dataset_view;
struct _gnn_dataset_view {
  gnn_dataset set;
  gnn_dataset *data;
  size_t start;
  size_t stride;
  size_t size;
};

/* A view only borrows data. */
gnn_dataset *gnn_dataset_view_new(gnn_dataset *data, size_t start, size_t size);
gnn_dataset *gnn_dataset_view_with_stride_new(gnn_dataset *data, size_t start, size_t stride, size_t size);
gnn_dataset *gnn_dataset_view_get_dataset(gnn_dataset *set);

#ifdef __cplusplus
}
#endif

#endif
