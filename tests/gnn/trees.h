/* Nodes for tests: two types written as a program would write them, and seeded random trees. */
#ifndef TESTS_GNN_TREES_H
#define TESTS_GNN_TREES_H

#include <libgnn/gnn_node.h>

/* y_i = sin(w_i x_i), with every w_i at 1. Its type is "wave". */
gnn_node *wave_new(int size);

/* y = x + w_0 child(x), with w_0 at 1, for a child with as many outputs as inputs. Its type is "residual". */
gnn_node *residual_new(gnn_node *child);

enum {
  TREE_SHARED = 1,    /* some nodes share parameters */
  TREE_FROZEN = 2,    /* about a quarter of the parameters are frozen */
  TREE_OWN_NODES = 4, /* the two types above may occur */
  TREE_FIR = 8        /* FIR nodes may occur, so that outputs depend on earlier inputs */
};

/* A tree with at least one parameter, of any other built-in types. It draws from noise() alone. */
gnn_node *random_tree(int inputs, int outputs, unsigned features);

/* Moves every parameter, frozen or not, by up to `scale`. */
gnn_node *shaken(gnn_node *node, double scale);

/* Free it with gsl_vector_free. */
gsl_vector *noise_vector(size_t size);

#endif
