// <nodelib/svd.h>: decompositions of the program's arrays, and principal components of a data set.
#include <nodelib/svd.h>

#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"
#include "lib/data/statistics.h"
#include "lib/linalg/decompositions.h"

#include <algorithm>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

void invert_rows(double **from, double **to, size_t n, void (*invert)(const Matrix &)) {
  if (n && (!from || !to)) fail(Fault::argument, "a matrix is NULL");
  Buffer room;
  const Matrix matrix = room.matrix(n, n);
  for (size_t i = 0; i < n; i++) std::copy_n(from[i], n, &matrix(i, 0));
  invert(matrix);
  for (size_t i = 0; i < n; i++) std::copy_n(&matrix(i, 0), n, to[i]);
}

} // namespace

int svd_original = 0;

void svd(double *U, double *S, double *V, unsigned nrow, unsigned ncol) {
  guarded(__func__, [&] {
    if (nrow && ncol && (!U || !S)) fail(Fault::argument, "U or S is NULL");
    const Matrix matrix(U, nrow, ncol);
    singular_decomposition(matrix, Vector(S, ncol), Matrix(V, ncol, ncol), matrix);
  });
}

void pinv(double **A, double **Ainv, unsigned n) {
  guarded(__func__, [&] { invert_rows(A, Ainv, n, pseudo_invert); });
}

void spinv(double **A, double **Ainv, unsigned n) {
  guarded(__func__, [&] { invert_rows(A, Ainv, n, pseudo_invert_symmetric); });
}

int pca(DATASET *data, unsigned m, double ***D, double **S, double **M) {
  return guarded(__func__, 0, [&] {
    const DatasetRows rows(data, DatasetRows::Targets::ignored);
    const size_t n = rows.inputs();
    if (m > n) fail(Fault::argument, "%u components are too many for %zu inputs", m, n);
    if (!D || !S || !M) fail(Fault::argument, "D, S or M is NULL");
    auto axes = allocate_matrix(m, n);
    auto variances = allocate_vector(m), mean = allocate_vector(n);
    const size_t found =
        principal_components(Matrix(m ? axes[0] : nullptr, m, n), {variances.get(), m}, {mean.get(), n}, rows);
    *D = axes.release();
    *S = variances.release();
    *M = mean.release();
    return static_cast<int>(found);
  });
}
