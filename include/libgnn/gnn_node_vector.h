/* Arrays of pointers to nodes. See gnn_node_vector(3). */
#ifndef _GNN_NODE_VECTOR_H_
#define _GNN_NODE_VECTOR_H_

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_node gnn_node;

typedef struct _gnn_node_vector gnn_node_vector;
struct _gnn_node_vector {
  size_t size;
  size_t stride;    /* in pointers */
  size_t blocksize; /* the slots spanned */
  gnn_node **data;
  int owner; /* 1 if data is freed with the vector */
};

typedef struct _gnn_node_vector_view gnn_node_vector_view;
struct _gnn_node_vector_view {
  gnn_node_vector vector;
};

gnn_node_vector *gnn_node_vector_new(size_t size);
gnn_node_vector *gnn_node_vector_dup(gnn_node_vector *v);
void gnn_node_vector_free(gnn_node_vector *v);        /* leaves the nodes */
void gnn_node_vector_destroy_all(gnn_node_vector *v); /* the nodes and the vector */

gnn_node *gnn_node_vector_get(gnn_node_vector *v, size_t i);
int gnn_node_vector_set(gnn_node_vector *v, size_t i, gnn_node *n);
int gnn_node_vector_isnull(gnn_node_vector *v);
size_t gnn_node_vector_count_nodes(gnn_node_vector *v);

int gnn_node_vector_copy(gnn_node_vector *v, const gnn_node_vector *w); /* from w to v */
int gnn_node_vector_swap(gnn_node_vector *v, gnn_node_vector *w);
int gnn_node_vector_swap_elements(gnn_node_vector *v, size_t i, size_t j);
int gnn_node_vector_reverse(gnn_node_vector *v);

gnn_node_vector_view gnn_node_vector_subvector(gnn_node_vector *v, size_t i, size_t n);
gnn_node_vector_view gnn_node_vector_subvector_with_stride(gnn_node_vector *v, size_t i, size_t stride, size_t n);

#ifdef __cplusplus
}
#endif

#endif
