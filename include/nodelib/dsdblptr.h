/* Patterns in borrowed rows that are reached through arrays of pointers. See dsm_matrix(3). */
#ifndef __DSDBLPTR_H__
#define __DSDBLPTR_H__

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DSM_DBLPTR {
  double **x, **y; /* if y is NULL, each row of x holds the inputs and then the targets */
  unsigned xcols, ycols, rows;
} DSM_DBLPTR;

DSM_DBLPTR *dsm_c_dblptr(double **x, unsigned xcols, unsigned ycols, unsigned rows);
DSM_DBLPTR *dsm_c_dblptrs(double **x, double **y, unsigned xcols, unsigned ycols, unsigned rows);

/* Frees the descriptor alone, and returns its x. */
void *dsm_destroy_dblptr(DSM_DBLPTR *mtx);

#ifdef __cplusplus
}
#endif

#endif
