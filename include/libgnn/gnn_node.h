/* Nodes: differentiable functions with parameters, which form trees. See gnn_node(3). */
#ifndef _GNN_NODE_H_
#define _GNN_NODE_H_

#include "gnn_node_vector.h"
#include "gnn_pbundle.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int (*gnn_node_f)(gnn_node *node, const gsl_vector *x, const gsl_vector *w, gsl_vector *y);
typedef int (*gnn_node_df)(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy,
                           gsl_vector *dxw);
typedef void (*gnn_node_destructor)(gnn_node *layer);

/* A program's own node type holds this as its first member. */
struct _gnn_node {
  const char *type;
  int n;           /* inputs */
  int m;           /* outputs */
  gnn_phandle *ph; /* this node's own parameters */
  gnn_pbundle *pb; /* those of the whole subtree */
  gsl_vector x;    /* a view of the latest input */
  gsl_vector dy;   /* and of the latest gradient by the output */
  gnn_node_destructor destroy;
  gnn_node_f f;
  gnn_node_df dw; /* adds to its result */
  gnn_node_df dx;
  gnn_node *super;
  int nsub;
  gnn_node **sub;
};

int gnn_node_is_root(gnn_node *node);
const char *gnn_node_get_type_name(gnn_node *node);
int gnn_node_input_get_size(gnn_node *node);
int gnn_node_output_get_size(gnn_node *node);
int gnn_node_destroy(gnn_node *node); /* a root, with its whole tree */

/* One example takes these four calls, in order. The gradient adds up from one init to the next. */
int gnn_node_evaluate_init(gnn_node *node);
int gnn_node_evaluate_f(gnn_node *node, const gsl_vector *x, gsl_vector *y);
int gnn_node_evaluate_dx(gnn_node *node, const gsl_vector *dy, gsl_vector *dx);
int gnn_node_evaluate_dw(gnn_node *node, gsl_vector *dw);

/* The parameters of the whole subtree: the node's own, then each child's. */
int gnn_node_param_get_size(gnn_node *node);
int gnn_node_param_get(gnn_node *node, gsl_vector *w);
int gnn_node_param_set(gnn_node *node, const gsl_vector *w);
int gnn_node_param_freeze_flags_get(gnn_node *node, gsl_vector_int *f);
int gnn_node_param_freeze_flags_set(gnn_node *node, const gsl_vector_int *f);
int gnn_node_param_freeze(gnn_node *node, int i);
int gnn_node_param_unfreeze(gnn_node *node, int i);
int gnn_node_param_is_frozen(gnn_node *node, int i);
int gnn_node_param_share(const gnn_node *node, gnn_node *client);

/* For writing a node type: see gnn_node_init(3). Note that dx precedes dw here. */
int gnn_node_init(gnn_node *node, const char *type, gnn_node_f f, gnn_node_df dx, gnn_node_df dw,
                  gnn_node_destructor dest);
int gnn_node_set_sizes(gnn_node *node, int n, int m, int l);
int gnn_node_eval_f(gnn_node *node, const gsl_vector *x, gsl_vector *y);
int gnn_node_eval_dx(gnn_node *node, const gsl_vector *dy, gsl_vector *dx);
int gnn_node_eval_dw(gnn_node *node);

/* On success the node owns its children. */
int gnn_node_sub_install(gnn_node *node, int nsub, va_list subs);
int gnn_node_sub_install_specific(gnn_node *node, int nsub, ...);
int gnn_node_sub_install_node_vector(gnn_node *node, gnn_node_vector *v);
int gnn_node_sub_get_number(gnn_node *node);
gnn_node *gnn_node_sub_get_node_at(gnn_node *node, int i);

/* The parameters of every node of that type, as a live view. End it with gnn_pbundle_destroy. */
gnn_pbundle *gnn_node_sub_search_params(gnn_node *node, const char *type);

/* Installs the variable arguments of a function whose last named parameter is `size`. */
#define GNN_NODE_SUB_INSTALL(node, size, status)                                                                       \
  {                                                                                                                    \
    va_list gnn_subs_;                                                                                                 \
    va_start(gnn_subs_, size);                                                                                         \
    (status) = gnn_node_sub_install((node), (int)(size), gnn_subs_);                                                   \
    va_end(gnn_subs_);                                                                                                 \
  }

#ifdef __cplusplus
}
#endif

#endif
