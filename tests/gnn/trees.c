#include "trees.h"

#include "tests/support/suite.h"

#include <libgnn/gnn_affine.h>
#include <libgnn/gnn_convergence.h>
#include <libgnn/gnn_divergence.h>
#include <libgnn/gnn_fir.h>
#include <libgnn/gnn_gaussian.h>
#include <libgnn/gnn_gcomm.h>
#include <libgnn/gnn_logistic.h>
#include <libgnn/gnn_parallel.h>
#include <libgnn/gnn_prototype.h>
#include <libgnn/gnn_quadric.h>
#include <libgnn/gnn_serial.h>
#include <libgnn/gnn_softmax.h>
#include <libgnn/gnn_tanh.h>
#include <libgnn/gnn_weight.h>

#include <math.h>
#include <stdlib.h>

#define AT(v, i) ((v)->data[(i) * (v)->stride])

static int wave_f(gnn_node *node, const gsl_vector *x, const gsl_vector *w, gsl_vector *y) {
  for (int i = 0; i < node->n; i++) AT(y, i) = sin(AT(w, i) * AT(x, i));
  return 0;
}

static int wave_dx(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dx) {
  for (int i = 0; i < node->n; i++) AT(dx, i) = AT(dy, i) * AT(w, i) * cos(AT(w, i) * AT(x, i));
  return 0;
}

static int wave_dw(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dw) {
  for (int i = 0; i < node->n; i++) AT(dw, i) += AT(dy, i) * AT(x, i) * cos(AT(w, i) * AT(x, i));
  return 0;
}

gnn_node *wave_new(int size) {
  gnn_node *node = malloc(sizeof *node);
  ck_assert_int_eq(gnn_node_init(node, "wave", wave_f, wave_dx, wave_dw, NULL), 0);
  ck_assert_int_eq(gnn_node_set_sizes(node, size, size, size), 0);
  gsl_vector_set_all(node->ph->w, 1);
  return node;
}

struct residual {
  gnn_node node;
  gsl_vector *inner_y, *inner_dy;
};

static int residual_f(gnn_node *node, const gsl_vector *x, const gsl_vector *w, gsl_vector *y) {
  struct residual *self = (struct residual *)node;
  int status = gnn_node_eval_f(node->sub[0], x, self->inner_y);
  for (int i = 0; i < node->n; i++) AT(y, i) = AT(x, i) + AT(w, 0) * AT(self->inner_y, i);
  return status;
}

static int residual_dx(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dx) {
  struct residual *self = (struct residual *)node;
  (void)x;
  for (int i = 0; i < node->n; i++) AT(self->inner_dy, i) = AT(w, 0) * AT(dy, i);
  int status = gnn_node_eval_dx(node->sub[0], self->inner_dy, dx);
  return status ? status : gsl_vector_add(dx, dy);
}

static int residual_dw(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dw) {
  struct residual *self = (struct residual *)node;
  (void)x, (void)w;
  for (int i = 0; i < node->n; i++) AT(dw, 0) += AT(dy, i) * AT(self->inner_y, i);
  return gnn_node_eval_dw(node->sub[0]);
}

static void residual_destroy(gnn_node *node) {
  gsl_vector_free(((struct residual *)node)->inner_y);
  gsl_vector_free(((struct residual *)node)->inner_dy);
}

gnn_node *residual_new(gnn_node *child) {
  struct residual *self = malloc(sizeof *self);
  gnn_node *node = &self->node;
  ck_assert_int_eq(gnn_node_init(node, "residual", residual_f, residual_dx, residual_dw, residual_destroy), 0);
  self->inner_y = gsl_vector_calloc(child->n);
  self->inner_dy = gsl_vector_calloc(child->n);
  ck_assert_int_eq(gnn_node_sub_install_specific(node, 1, child), 0);
  ck_assert_int_eq(gnn_node_set_sizes(node, child->n, child->n, 1), 0);
  gsl_vector_set_all(node->ph->w, 1);
  return node;
}

gnn_node *shaken(gnn_node *node, double scale) {
  for (int i = 0; i < gnn_node_param_get_size(node); i++)
    gnn_pbundle_set_w_at(node->pb, i, gnn_pbundle_get_w_at(node->pb, i) + scale * noise());
  return node;
}

gsl_vector *noise_vector(size_t size) {
  gsl_vector *v = gsl_vector_alloc(size);
  fill_noise(v->data, size, 1);
  return v;
}

static int from_1_to(int limit) { return 1 + (int)noise_below(limit); }

static gnn_node *random_elementwise(int size, unsigned features) {
  double a = 1 + noise() / 2, b = 1.5 * noise();
  switch (noise_below(features & TREE_OWN_NODES ? 9 : 7)) {
  case 0: return gnn_tanh_standard_new(size);
  case 1: return gnn_tanh_new(size, a, b);
  case 2: return gnn_logistic_standard_new(size);
  case 3: return gnn_logistic_new(size, a, b);
  case 4: return gnn_softmax_new(size);
  case 5: return gnn_gaussian_new(size, a, 1.5);
  case 6: return gnn_affine_standard_new(size);
  default: return wave_new(size);
  }
}

static gnn_node *random_leaf(int n, int m, unsigned features) {
  switch (noise_below(features & TREE_FIR ? 9 : 7)) {
  case 0: return gnn_prototype_new(n, m, 0.1, 0.1);
  case 1: return gnn_divergence_new(n, m);
  case 2: return gnn_convergence_new(n, m);
  case 3: return gnn_gcomm_new(n, m);
  case 4: return gnn_serial_new(2, gnn_quadric_new(n), gnn_convergence_new(n * (n + 1) / 2, m));
  case 5:
  case 6: return gnn_weight_new(n, m);
  default: return gnn_fir_new(n, m, noise_below(4));
  }
}

/* Each draw is a statement of its own, since compilers order a call's arguments as they like. */
static gnn_node *random_subtree(int n, int m, int depth, unsigned features) {
  if (depth == 0) return random_leaf(n, m, features);
  int width = from_1_to(5), shape = (int)noise_below(5);

  if (shape == 0 && n > 1 && m > 1) {
    int left_n = from_1_to(n - 1), left_m = from_1_to(m - 1);
    gnn_node *left = random_subtree(left_n, left_m, depth - 1, features);
    return gnn_parallel_new(2, left, random_subtree(n - left_n, m - left_m, depth - 1, features));
  }
  if (shape == 1) {
    gnn_node *activation = random_elementwise(n, features);
    return gnn_serial_new(2, activation, random_subtree(n, m, depth - 1, features));
  }

  gnn_node *first = random_subtree(n, width, depth - 1, features);
  gnn_node *middle = random_elementwise(width, features);
  if (shape == 2 && (features & TREE_SHARED)) {
    gnn_node *owner = gnn_weight_new(width, width), *client = gnn_weight_new(width, width);
    ck_assert_int_eq(gnn_node_param_share(owner, client), 0);
    middle = gnn_serial_new(3, client, middle, owner);
  } else if (shape == 3 && (features & TREE_OWN_NODES)) {
    middle = residual_new(gnn_serial_new(2, middle, random_subtree(width, width, depth - 1, features)));
  }
  return gnn_serial_new(3, first, middle, random_subtree(width, m, depth - 1, features));
}

gnn_node *random_tree(int inputs, int outputs, unsigned features) {
  gnn_node *tree = random_subtree(inputs, outputs, from_1_to(3), features);
  if (gnn_node_param_get_size(tree) == 0) tree = gnn_serial_new(2, tree, gnn_weight_new(outputs, outputs));
  shaken(tree, 0.8);
  if (features & TREE_FROZEN)
    for (int i = 0; i < gnn_node_param_get_size(tree); i++) gnn_pbundle_set_f_at(tree->pb, i, noise_below(4) == 0);
  return tree;
}
