/* Seeded data, and the talk between a timed program and race.py. */
#pragma once

#include <nodelib.h>

enum { MAX_LAYERS = 6 };

struct problem {
  int layers, sizes[MAX_LAYERS], inputs, outputs, patterns;
  double *x, *t; /* a pattern in each row; inputs lie within 1 of 0, and targets between 0 and 1 */
  DATASET *set;
};

double *doubles(size_t count); /* zeros, for xfree */
double uniform(void);          /* from -1 to 1, by drand48 */
void require(int condition, const char *what);

/* `shape` is as in "8-16-1". */
struct problem make_problem(const char *shape, int patterns);

static inline double *inputs_of(const struct problem *p, size_t row) { return p->x + row * p->inputs; }
static inline double *targets_of(const struct problem *p, size_t row) { return p->t + row * p->outputs; }

const char *scratch_file(void);                         /* one for each process, removed at exit */
DATASET *file_set(const struct problem *p, int copies); /* a dsm_file that repeats the patterns */

/* Prints the numbers that the other sides must match. Then, for each line of input, repeats `run` for that many
   seconds and prints the best time of a call. */
int serve(const double *result, size_t count, void (*run)(void));
