/* A seeded net with its data, and the talk between a timed program and race.py. */
#pragma once

#include <nodelib.h>

enum { MAX_LAYERS = 6 };

struct problem {
  int layers, sizes[MAX_LAYERS], inputs, outputs, patterns;
  double *x, *t; /* a pattern in each row; inputs lie within 1 of 0, and targets between 0 and 1 */
  DATASET *set;
};

double *doubles(size_t count); /* zeros, kept until the program ends */
double now(void);
void require(int condition, const char *what);

/* `shape` is as in "8-16-1". */
struct problem make_problem(const char *shape, int patterns);

/* The first link is of the given type and the others linear. The output layer has no activation. */
NN *make_net(const struct problem *problem, char first_link, const char *activation);
void seed_weights(NN *nn);

/* Prints the numbers that the other sides must match. Then, for each line of input, repeats `run` for that many
   seconds and prints the best time of a call. */
int serve(const double *result, size_t count, void (*run)(void));
