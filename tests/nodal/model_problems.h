/* A small regression problem in awkward units, and shorthand for the suites of <nodal.h>. */
#ifndef TESTS_NODAL_MODEL_PROBLEMS_H
#define TESTS_NODAL_MODEL_PROBLEMS_H

#include "tests/support/suite.h"

#include <math.h>
#include <nodal.h>
#include <stdlib.h>
#include <string.h>

#define OK(call) ck_assert_msg((call) == NODAL_OK, "%s", nodal_last_error())
#define REFUSED(call, status, words)                                                                                   \
  do {                                                                                                                 \
    ck_assert_int_eq(call, status);                                                                                    \
    ck_assert_msg(strstr(nodal_last_error(), words), "%s", nodal_last_error());                                        \
  } while (0)

enum { ROWS = 203, INPUTS = 4, OUTPUTS = 2, FIRST_TRAINER = NODAL_TRAINER_LEVENBERG_MARQUARDT, TRAINERS_END = 4 };
extern const double input_units[INPUTS], target_units[OUTPUTS];

/* The targets depend on inputs 0 and 1. Input 2 is constant, and input 3 is irrelevant. */
struct problem {
  double x[ROWS * INPUTS], targets[ROWS * OUTPUTS];
};

/* The noise is uniform, with that standard deviation in the targets' units. */
struct problem make_problem(unsigned seed, double deviation);

/* One-hot classes instead: which side of a curve the row is on. */
struct problem make_classes(unsigned seed);

nodal_model *new_model(size_t hidden, size_t members);
nodal_options *new_options(nodal_trainer trainer);

/* A quickly fitted model with two hidden layers. For softmax it is fitted to make_classes(1). */
nodal_model *deep_model(size_t members, nodal_activation hidden, nodal_activation output);

/* The root mean square error on new rows without noise, in the targets' units. */
double true_error(const nodal_model *model);

int same_bytes(const nodal_model *a, const nodal_model *b);

#endif
