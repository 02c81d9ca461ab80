/* pinv, spinv and pca decide what counts as zero relative to the size of the matrix. */
#include <nodelib.h>
#include <unistd.h>

#include "probe.h"

typedef void Inverse(double **, double **, unsigned);

/* The pseudo-inverse of c v v' is v v' / (c |v|^4); here v = (1, 2, 3). */
static int inverts_rank_one(Inverse *inverse, double c) {
  double store[3][3], *a[] = {store[0], store[1], store[2]};
  unsigned i, j, good = 1;
  for (i = 0; i < 3; i++)
    for (j = 0; j < 3; j++) a[i][j] = c * (i + 1) * (j + 1);
  inverse(a, a, 3);
  for (i = 0; i < 3; i++)
    for (j = 0; j < 3; j++) good &= c ? close_to(a[i][j] * c * 196, (i + 1) * (j + 1), 1e-10) : a[i][j] == 0;
  return good;
}

int main(void) {
  double rows[9][3], **axes, *variances, *mean;
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 3, 0, 9));
  unsigned i;

  alarm(10);
  check("large and singular", inverts_rank_one(pinv, ldexp(1, 40)) && inverts_rank_one(spinv, ldexp(1, 40)));
  check("tiny", inverts_rank_one(pinv, ldexp(1, -140)) && inverts_rank_one(spinv, ldexp(1, -140)));
  check("zero", inverts_rank_one(pinv, 0) && inverts_rank_one(spinv, 0));
  check("spinv keeps the sign of eigenvalues", inverts_rank_one(spinv, -1));

  for (i = 0; i < 9; i++) rows[i][0] = i, rows[i][1] = 3.0 * i + 1, rows[i][2] = -7.0 * i;
  check("points on a line have one component", pca(set, 3, &axes, &variances, &mean) == 1);
  check("the rest are zero", variances[1] == 0 && variances[2] == 0 && axes[1][0] == 0 && axes[2][2] == 0);
  deallocate_array(axes), deallocate_array(variances), deallocate_array(mean);

  rows[4][1] = NAN;
  check("pca leaves out a row with NaN", pca(set, 1, &axes, &variances, &mean) == 1 && close_to(mean[1], 13, 1e-12) &&
                                             close_to(variances[0], 7.5 * 59, 1e-12));
  deallocate_array(axes), deallocate_array(variances), deallocate_array(mean);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
