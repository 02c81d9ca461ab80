/* A destination for result vectors. See gnn_output(3). */
#ifndef _GNN_OUTPUT_H_
#define _GNN_OUTPUT_H_

#include "gnn_globals.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_output gnn_output;
typedef enum { gnnOutputStream, gnnOutputRandomAccess } gnn_output_type;
typedef int (*gnn_output_reset_type)(gnn_output *set);
typedef int (*gnn_output_put_type)(gnn_output *set, size_t k, const gsl_vector *v);
typedef void (*gnn_output_destroy_type)(gnn_output *set);

struct _gnn_output {
  gnn_output_type mode;
  size_t size; /* samples; 0 for a stream */
  size_t m;    /* the length of each; 0 for a stream */
  gnn_output_reset_type reset;
  gnn_output_put_type put;
  gnn_output_destroy_type destroy;
};

int gnn_output_init(gnn_output *set, gnn_output_type mode, size_t size, size_t m, gnn_output_reset_type reset,
                    gnn_output_put_type put, gnn_output_destroy_type destroy);
int gnn_output_stream_init(gnn_output *set, gnn_output_reset_type reset, gnn_output_put_type put,
                           gnn_output_destroy_type destroy);
int gnn_output_random_access_init(gnn_output *set, size_t size, size_t m, gnn_output_reset_type reset,
                                  gnn_output_put_type put, gnn_output_destroy_type destroy);
void gnn_output_destroy(gnn_output *set);
int gnn_output_reset(gnn_output *set);
int gnn_output_put(gnn_output *set, size_t k, const gsl_vector *v);
size_t gnn_output_get_size(gnn_output *set);
size_t gnn_output_sample_get_size(gnn_output *set);
int gnn_output_is_stream(gnn_output *set);
int gnn_output_is_random_access(gnn_output *set);

#ifdef __cplusplus
}
#endif

#endif
