/* The plain C loops that the library must beat: what a competent programmer would write in an afternoon. */
#pragma once

#include "problem.h"

#include <math.h>
#include <string.h>

#define EACH(i, count) for (int(i) = 0; (i) < (count); (i)++)

static inline void clear(size_t n, double *x) { memset(x, 0, n * sizeof *x); }
static inline void copy(size_t n, const double *from, double *to) { memcpy(to, from, n * sizeof *to); }

static inline void add_scaled(int n, double scale, const double *restrict x, double *restrict y) {
  EACH (j, n) y[j] += scale * x[j];
}

static inline double dot(int n, const double *x, const double *y) {
  double total = 0;
  EACH (j, n) total += x[j] * y[j];
  return total;
}

static inline double squared_distance(int n, const double *x, const double *y) {
  double total = 0;
  EACH (j, n) total += (x[j] - y[j]) * (x[j] - y[j]);
  return total;
}

/* The activation that stands for a program's own. */
static inline double softsign(double x) { return x / (1 + fabs(x)); }
static inline double softsign_slope(double x, double y) { return (void)x, (1 - fabs(y)) * (1 - fabs(y)); }

/* A net is a chain of stages, each named by a word: the letter of a NODElib link, the name of an activation, or
   the type of a libgnn node. "r" is a recurrent link into the stage that follows. */
// clang-format off
enum kind {
  LINEAR, DIAGONAL, QUADRATIC, EUCLIDEAN, PROTOTYPE, FIR, DIVERGENCE, CONVERGENCE, COMMITTEE, /* these set a width */
  SCALAR, USER_LINK, COPY, KOPY, UNIT_MINUS, NORM, PRODUCT, ALIAS, RECURRENT, AFFINE, BELL, SOFTMAX, QUADRIC,
  TANH, PARALLEL, LOGISTIC, GAUSS, EXP, NEGATIVE_EXP, SIN, COS, RELU, SOFTSIGN, KINDS
};
// clang-format on
extern const char *const kind_words[KINDS];
enum { FIR_DELAY = 2, MAX_STAGES = 2 * MAX_LAYERS };

struct stage {
  enum kind kind;
  int n, m, count;           /* inputs, outputs, weights */
  double *w, *g;             /* parts of the net's vectors, laid out as in the library */
  double *y, *dy, *Ry, *Rdy; /* as in NODElib */
  double *memory;
};

enum loss { SQUARE, LOG_COSH, HUBER, ENTROPY, SYMMETRIC_ENTROPY, RELATIVE, QUARTIC };

struct net {
  const struct problem *problem;
  int stages, count;
  struct stage stage[MAX_STAGES];
  double *w, *g, *start; /* the weights, their gradient and their seeded values */
  enum loss loss;
  double factor; /* the cost is this times the mean loss of an output */
};

/* net.c. The stages that set a width take the problem's sizes in turn. */
struct net *make_net(const struct problem *problem, const char *words);
struct net *make_layered_net(const struct problem *problem, const char *first_link, const char *activation);
NN *to_nn(const struct net *net);

/* plain_net.c. The backward passes add to g or Hv. Second order covers linear and tanh stages. */
const double *plain_forward(struct net *net, const double *x);
double plain_loss(struct net *net, const double *t); /* leaves its slope in the last dy */
void plain_backward(struct net *net, const double *x);
void plain_input_gradient(struct net *net, double *dx); /* for linear and tanh stages; leaves g alone */
double plain_visit(struct net *net, int pattern);       /* forward and backward; returns the loss */
double plain_cost(struct net *net, int first, int count, int with_gradient);
void plain_hessian_times(struct net *net, const double *x, const double *v, double *Hv); /* after a backward pass */

/* plain_train.c. Starts from the seeded weights. The methods from POLAK_RIBIERE to MEMORYLESS search lines. */
enum method { DESCENT, MOMENTUM, RPROP, POLAK_RIBIERE, FLETCHER_REEVES, DFP, BFGS, MEMORYLESS, MARQUARDT };
static const double learning_rate = 0.01, momentum = 0.9;
void plain_train(struct net *net, enum method method, int batch, int steps, double search_tolerance /* 0: rough */);

/* plain_direct.c */
void plain_solve(struct net *net); /* the last stage, by Householder's QR */
void plain_kmeans(const struct problem *problem, int clusters, int passes, double *centres);
void plain_kmeans_online(const struct problem *problem, int clusters, int updates, double *centres);

/* plain_files.c */
void write_numbers(const double *values, int rows, int columns);
void read_numbers(double *values, size_t count);
void write_bytes(const void *bytes, size_t size);
void read_bytes(void *bytes, size_t size);
