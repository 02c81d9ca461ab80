/* Singular value decomposition, pseudo-inverses and principal components. See svd(3). */
#ifndef __SVD_H__
#define __SVD_H__

#include "nodelib/dataset.h"
#include "nodelib/etc/options.h"
#include "nodelib/etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Factors the row-major nrow by ncol matrix in U as U diag(S) V'. S has ncol values; V is ncol by ncol, or NULL. */
void svd(double *U, double *S, double *V, unsigned nrow, unsigned ncol);

/* The Moore-Penrose inverse of an n by n matrix, which for spinv is symmetric. Ainv may be A. */
void pinv(double **A, double **Ainv, unsigned n);
void spinv(double **A, double **Ainv, unsigned n);

/* The first m principal axes of the inputs, their variances, and the mean: free each with deallocate_array.
   Returns how many of the variances are not zero. */
int pca(DATASET *data, unsigned m, double ***D, double **S, double **M);

/* Has no effect. */
extern int svd_original;

#ifdef __cplusplus
}
#endif

#endif
