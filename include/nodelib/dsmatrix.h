/* Patterns in the rows of one or two borrowed row-major matrices. See dsm_matrix(3). */
#ifndef __DSMATRIX_H__
#define __DSMATRIX_H__

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DSM_MATRIX {
  double *x, *y; /* if y is NULL, each row of x holds the inputs and then the targets */
  unsigned xcols, ycols, rows;
} DSM_MATRIX;

DSM_MATRIX *dsm_c_matrix(double *x, unsigned xcols, unsigned ycols, unsigned rows);
DSM_MATRIX *dsm_c_matrices(double *x, double *y, unsigned xcols, unsigned ycols, unsigned rows);

/* Frees the descriptor alone, and returns its x. */
void *dsm_destroy_matrix(DSM_MATRIX *mtx);

#ifdef __cplusplus
}
#endif

#endif
