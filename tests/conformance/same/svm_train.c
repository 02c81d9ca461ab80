/* Trained outputs. Each problem is convex and has one optimal function, so every correct solver agrees. */
#include <nodelib.h>

#include "probe.h"

#define N 24
static double table[N][4]; /* two inputs, a class, a real target */

static void train(const char *name, double (*kernel)(double *, double *, double, int), double aux, double C,
                  int regression, int tuned) {
  static double at[5][2] = {{0, 0}, {0.7, -0.4}, {-0.6, 0.5}, {0.2, 0.9}, {-0.8, -0.7}};
  DATASET *data = dataset_create(&dsm_matrix_method, dsm_c_matrix(table[0], 2, 2, N));
  SMORCH s = SMORCH_DEFAULT;
  double out[5], balance = 0;
  int boxed = 1;
  unsigned i;
  SVM *svm;

  s.data = data;
  s.kernel = kernel;
  s.aux = aux;
  s.C = C;
  s.tol = 1e-7;
  s.eps = 1e-12;
  s.regression = s.yindex = regression;
  s.regeps = 0.15;
  if (tuned) {
    s.cache_size = 10;
    s.ultra_clever = s.best_step = s.lazy_loop = 1;
  }
  svm = smorch_train(&s);
  for (i = 0; i < 5; i++) out[i] = svm_output(svm, at[i]);
  for (i = 0; i < svm->sz; i++) {
    balance += regression ? svm->alpha[i] : svm->alpha[i] * svm->y[i];
    boxed &= fabs(svm->alpha[i]) <= C * (1 + 1e-12) && (regression ? svm->alpha[i] != 0 : svm->alpha[i] > 0);
  }
  printf("%s xdim %u regression %u kernel %d boxed %d balanced %d\n", name, svm->xdim, svm->regression,
         svm->kernel == kernel && svm->aux == aux, boxed, fabs(balance) < 1e-9);
  show("objective", s.objective);
  show("b", svm->b);
  show_all("outputs", out, 5);
  svm_destroy(svm);
  xfree(s.alpha);
  dsm_destroy_matrix(dataset_destroy(data));
}

int main(void) {
  unsigned i;

  for (i = 0; i < N; i++) {
    probe_fill(table[i], 2, 1);
    table[i][3] = sin(2 * table[i][0]) + 0.7 * table[i][1] + 0.4 * probe_noise();
    table[i][2] = table[i][3] > 0.2 ? 1 : -1;
  }
  tolerance(1e-3, 1e-3);
  train("classify linear", svm_kernel_linear, 0.5, 4, 0, 0);
  train("classify gauss", svm_kernel_gauss, 0.8, 2, 0, 0);
  train("classify gauss wide box", svm_kernel_gauss, 0.5, 1000, 0, 0);
  train("classify poly", svm_kernel_poly, 3, 1, 0, 0);
  train("classify gauss tuned", svm_kernel_gauss, 0.8, 2, 0, 1);
  train("regress linear", svm_kernel_linear, 0.5, 0.5, 1, 0);
  train("regress gauss", svm_kernel_gauss, 0.6, 2, 1, 0);
  train("regress poly", svm_kernel_poly, 2, 0.5, 1, 0);
  train("regress gauss tuned", svm_kernel_gauss, 0.6, 2, 1, 1);
  return 0;
}
