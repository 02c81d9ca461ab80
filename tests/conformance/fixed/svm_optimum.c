/* The returned model, bias included, must meet the optimality conditions to within tol. */
#include <nodelib.h>

#include "probe.h"

#define N 40
static double table[N][3];

static void solve(const char *what, unsigned n, int regression, double (*kernel)(double *, double *, double, int),
                  double aux, double C, int dust_only) {
  DATASET *data = dataset_create(&dsm_matrix_method, dsm_c_matrix(table[0], 2, 1, n));
  double worst = 0, tube = regression ? 0.1 : 0, smallest = 1;
  SMORCH s = SMORCH_DEFAULT;
  unsigned i;
  SVM *svm;

  s.data = data;
  s.kernel = kernel;
  s.aux = aux;
  s.C = C;
  s.tol = 1e-6;
  s.eps = 1e-12;
  s.regression = regression;
  s.regeps = 0.1;
  srandom(1); /* makes the path of NODElib 1.31.2 repeatable */
  svm = smorch_train(&s);
  for (i = 0; i < n; i++) {
    double y = table[i][2], error = svm_output(svm, table[i]) - y, beta = regression ? s.alpha[i] : y * s.alpha[i];
    double high = regression || y > 0 ? C : 0, low = regression || y < 0 ? -C : 0;
    if (beta < high - 1e-9) worst = fmax(worst, -error - (beta > -1e-9 ? tube : -tube));
    if (beta > low + 1e-9) worst = fmax(worst, error + (beta > 1e-9 ? tube : -tube));
  }
  for (i = 0; i < svm->sz; i++) smallest = fmin(smallest, fabs(svm->alpha[i]));
  check(what, dust_only ? smallest > 1e-12 : worst < 1e-5 && isfinite(svm->b));
  svm_destroy(svm);
  xfree(s.alpha);
  dsm_destroy_matrix(dataset_destroy(data));
}

static void fill(int regression) {
  unsigned i;

  for (i = 0; i < N; i++) {
    double value;
    probe_fill(table[i], 2, 1);
    value = sin(2 * table[i][0]) + 0.7 * table[i][1] + 0.3 * probe_noise();
    table[i][2] = regression ? value : value > 0.2 ? 1 : -1;
  }
}

int main(void) {
  unsigned i;

  fill(0);
  solve("classification bias with every multiplier at a bound", N, 0, svm_kernel_poly, 2, 0.005, 0);
  solve("no support vector is mere rounding residue", N, 0, svm_kernel_linear, 0, 0.01, 1);
  solve("infinite C gives the hard margin", N, 0, svm_kernel_gauss, 0.3, INFINITY, 0);
  fill(1);
  solve("regression bias with every multiplier at a bound", N, 1, svm_kernel_gauss, 0.8, 0.01, 0);
  solve("regression does not stop early", N, 1, svm_kernel_poly, 2, 0.05, 0);
  solve("regression with the Coulomb kernel reaches a stationary point", N, 1, svm_kernel_coulomb, 1, 1, 0);
  solve("regression bias is not off by regeps", N, 1, svm_kernel_linear, 0, 0.1, 0);
  for (i = 0; i < 3; i++) {
    table[i][0] = table[i][1] = 1;
    table[i][2] = i == 2 ? 9 : i;
  }
  solve("regression on identical inputs", 3, 1, svm_kernel_gauss, 1, 1, 0);
  return 0;
}
