/* A list of patterns, each an input vector x and a target vector y. See dataset(3). */
#ifndef __DATASET_H__
#define __DATASET_H__

#include "dsmethod.h"
#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DATASET {
  void *instance;
  DATASET_METHOD *method;
} DATASET;

/* Both arguments are borrowed. Destroying the data set gives the instance back. */
DATASET *dataset_create(DATASET_METHOD *method, void *instance);
void *dataset_destroy(DATASET *dataset);

unsigned dataset_size(DATASET *dataset);
unsigned dataset_x_size(DATASET *dataset);
unsigned dataset_y_size(DATASET *dataset);

/* The vector may be overwritten by the next request. */
double *dataset_x(DATASET *dataset, unsigned index);
double *dataset_y(DATASET *dataset, unsigned index);

/* With dst NULL, the result is a new block for xfree. */
double *dataset_x_copy(DATASET *dataset, unsigned index, double *dst);
double *dataset_y_copy(DATASET *dataset, unsigned index, double *dst);

#ifdef __cplusplus
}
#endif

#endif
