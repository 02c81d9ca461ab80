/* Training problems for tests, and a criterion and a data set written as a program would write them. */
#ifndef TESTS_GNN_PROBLEMS_H
#define TESTS_GNN_PROBLEMS_H

#include "tests/gnn/handler.h"
#include "tests/gnn/trees.h"
#include "tests/support/suite.h"

#include <libgnn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A vector that lasts to the end of the block. */
#define VECTOR(...)                                                                                                    \
  (&(gsl_vector){sizeof((double[]){__VA_ARGS__}) / sizeof(double), 1, (double[]){__VA_ARGS__}, NULL, 0})

#define assert_close(actual, expected, count, tolerance)                                                               \
  ck_assert_double_le(relative_error(actual, expected, count), tolerance)

/* Values from low to high, in a matrix whose rows are padded. */
gnn_input *noise_input(size_t size, size_t n, double low, double high);

/* Targets from 0.1 to 0.9, which suit every criterion. */
gnn_dataset *noise_set(size_t size, size_t n, size_t m, int weighted);

/* Weight, tanh, weight. */
gnn_node *perceptron(int inputs, int hidden, int outputs);

/* Free it with gsl_vector_free. */
gsl_vector *parameters_of(gnn_node *node);

/* These two own another object and pass every call on, unless `status` is set, which they then return. */
struct own_criterion {
  gnn_criterion base, *inner;
  int status;
};
gnn_criterion *own_criterion(gnn_criterion *inner);

/* It fails the test if called on another thread. */
struct own_set {
  gnn_dataset base, *inner;
  int status;
  size_t gets, jumps, next, resets; /* a jump is a get of any pattern but the next */
  size_t grace;                     /* the number of gets after which `status` applies */
};
gnn_dataset *own_set(gnn_dataset *inner);

struct problem {
  gnn_node *net;
  gnn_criterion *crit;
  gnn_dataset *data;
};
struct problem small_problem(size_t patterns); /* 3-4-2, with gnn_mse and weighted patterns */
void problem_free(struct problem problem);
double cost_of(struct problem problem);
gsl_vector *gradient_of(struct problem problem);

enum { DESCENT, MOMENTUM, RPROP, CONJUGATE, BFGS, LMBFGS, TRAINERS };
gnn_trainer *trainer_for(int kind, struct problem problem);

#endif
