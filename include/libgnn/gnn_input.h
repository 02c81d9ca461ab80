/* A numbered collection of sample vectors. See gnn_input(3). */
#ifndef _GNN_INPUT_H_
#define _GNN_INPUT_H_

#include "gnn_globals.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_input gnn_input;
typedef int (*gnn_input_reset_type)(gnn_input *set);
typedef const gsl_vector *(*gnn_input_get_type)(gnn_input *set, size_t k);
typedef void (*gnn_input_destroy_type)(gnn_input *set);

struct _gnn_input {
  size_t size; /* samples */
  size_t n;    /* the length of each */
  gnn_input_reset_type reset;
  gnn_input_get_type get;
  gnn_input_destroy_type destroy;
};

int gnn_input_init(gnn_input *set, size_t size, size_t n, gnn_input_reset_type reset, gnn_input_get_type get,
                   gnn_input_destroy_type destroy);
void gnn_input_destroy(gnn_input *set);
int gnn_input_reset(gnn_input *set);
const gsl_vector *gnn_input_get(gnn_input *set, size_t k);
size_t gnn_input_get_size(gnn_input *set);
size_t gnn_input_sample_get_size(gnn_input *set);

#ifdef __cplusplus
}
#endif

#endif
