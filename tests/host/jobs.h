/* A job for each interface: it makes a model, trains it on several threads, saves it and loads it again. */
#ifndef TESTS_HOST_JOBS_H
#define TESTS_HOST_JOBS_H

#include <stdio.h>
#include <stdlib.h>

/* Check's assertions are not for other threads, or for the child of a test. */
#define EXPECT(condition)                                                                                              \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), abort()))

enum { NODELIB_JOB, SVM_JOB, NODAL_JOB, GNN_JOB, JOBS = GNN_JOB + WITH_GNN };

/* Returns a number that depends on every step and on the seed. Jobs with different seeds share no file. */
double run_job(int job, int seed);

/* The sum over all the jobs. */
double run_jobs(int seed);

/* Inputs within 1 of 0, and a smooth function of each row. Free x. */
struct samples {
  double *x, *targets;
};
struct samples new_samples(size_t rows, size_t inputs, int seed);

#endif
