/* How a kind of data set serves its patterns, and the built-in kinds. See dataset(3). */
#ifndef __DSMETHOD_H__
#define __DSMETHOD_H__

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A vector that x or y returns need last only until the next call of either. */
typedef struct DATASET_METHOD {
  unsigned (*size)(void *instance);
  unsigned (*x_size)(void *instance);
  unsigned (*y_size)(void *instance);
  double *(*x)(void *instance, unsigned index);
  double *(*y)(void *instance, unsigned index);
} DATASET_METHOD;

extern DATASET_METHOD dsm_matrix_method;  /* for a DSM_MATRIX */
extern DATASET_METHOD dsm_dblptr_method;  /* DSM_DBLPTR */
extern DATASET_METHOD dsm_series_method;  /* SERIES */
extern DATASET_METHOD dsm_file_method;    /* DSM_FILE */
extern DATASET_METHOD dsm_fifo_method;    /* DSM_FIFO */
extern DATASET_METHOD dsm_subset_method;  /* DSM_SUBSET */
extern DATASET_METHOD dsm_isubset_method; /* DSM_ISUBSET */
extern DATASET_METHOD dsm_union_method;   /* DSM_UNION */

#ifdef __cplusplus
}
#endif

#endif
