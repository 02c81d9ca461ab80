/* The rows of the sweep. A process runs one side of one row, so its state can be global. */
#pragma once

#include "plain.h"

#define UNUSED __attribute__((unused))

/* The size of a row's large case. Its small case is the same for all. */
enum scale { WIDE, MEDIUM, NARROW };

struct row {
  const char *name;
  void (*library)(void), (*reference)(void); /* by default, the interface's gradient and the plain one; equal if none */
  void (*prepare)(void);                     /* runs once, untimed, on either side */
  const char *net;                           /* by default "l tanh l" */
  enum loss loss;
  enum method method;
  int batch, variant; /* a batch of 0 is the whole set */
  enum scale scale;
  double tolerance; /* of the agreement; by default 1e-9 */
  double allowance; /* by how much the library may be slower than the reference */
};

struct interface {
  const char *name;
  const struct row *rows; /* up to one without a name */
  void (*prepare)(void), (*gradient)(void);
};
extern const struct interface nodelib_interface, gnn_interface, nodal_interface;

extern const struct row *row;
extern struct problem problem;
extern struct net *net;
extern NN *nn;          /* set by the interfaces that can express the row's net */
extern double *scratch; /* room for the outputs of all patterns, or for a vector of weights */

/* The first run of a side is not timed. It alone has this set, and reports what the other side must match. */
extern int checking;
void report(const double *values, size_t count);
void report_value(double value);
void report_training(const double *weights);
int training_steps(void);
int batch_size(void);

/* Jobs that several interfaces are compared with. */
void plain_gradient(void), plain_outputs(void), plain_one(void), plain_one_back(void), plain_jacobian(void);
void plain_training(void), plain_table_read(void), plain_table_write(void);
void nodelib_gradient(void), nodelib_test(void), nodelib_one(void);

enum { ROUGH, ACCURATE, GOLDEN = ACCURATE, HYBRID }; /* the variants of a row that searches lines */
static const double search_agreement = 0.03;         /* of the cost before training */
