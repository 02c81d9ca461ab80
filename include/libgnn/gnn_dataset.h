/* A numbered collection of patterns: an input x, a target t and a weight p. See gnn_dataset(3). */
#ifndef _GNN_DATASET_H_
#define _GNN_DATASET_H_

#include "gnn_globals.h"
#include "gnn_input.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_dataset gnn_dataset;
typedef int (*gnn_dataset_reset_type)(gnn_dataset *set);
typedef int (*gnn_dataset_get_type)(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p);
typedef void (*gnn_dataset_destroy_type)(gnn_dataset *set);

struct _gnn_dataset {
  size_t size; /* patterns */
  size_t n;    /* the length of x */
  size_t m;    /* the length of t */
  gnn_dataset_reset_type reset;
  gnn_dataset_get_type get;
  gnn_dataset_destroy_type destroy;
};

int gnn_dataset_init(gnn_dataset *set, size_t size, size_t n, size_t m, gnn_dataset_reset_type reset,
                     gnn_dataset_get_type get, gnn_dataset_destroy_type destroy);
void gnn_dataset_destroy(gnn_dataset *set);
int gnn_dataset_reset(gnn_dataset *set);
int gnn_dataset_get(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p);
size_t gnn_dataset_get_size(gnn_dataset *set);
size_t gnn_dataset_input_get_size(gnn_dataset *set);
size_t gnn_dataset_output_get_size(gnn_dataset *set);

#ifdef __cplusplus
}
#endif

#endif
