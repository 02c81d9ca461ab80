/* A saved model must read back as the same model, and a failed save must say so. */
#include <nodelib.h>

#include <signal.h>
#include <sys/resource.h>

#include "probe.h"

static double own_kernel(double *u, double *v, double aux, int dim) { return aux * svm_kernel_linear(u, v, 0, dim); }

int main(void) {
  double first[] = {1.25e-7, 1.0 / 3}, second[] = {-3e-9, 2e-8}, *rows[] = {first, second};
  double alpha[] = {0.1, -0.1}, y[] = {4e-8, -2.0 / 7};
  SVM model = {2, 2, 1, 1e-7 / 3, alpha, rows, y, 2e-7, svm_kernel_linear}, *back;
  struct rlimit usual, small;
  int i, exact, status;

  svm_write(&model, "linear.svm");
  back = svm_read("linear.svm");
  check("a linear model reads back linear", back->kernel == svm_kernel_linear);
  check("b and aux read back exactly", back->b == model.b && back->aux == model.aux);
  for (i = 0, exact = 1; i < 2; i++)
    exact &=
        back->alpha[i] == alpha[i] && back->y[i] == y[i] && back->x[i][0] == rows[i][0] && back->x[i][1] == rows[i][1];
  check("rows read back exactly", exact);
  svm_destroy(back);

  model.kernel = own_kernel;
  status = svm_write(&model, "own.svm");
  back = svm_read("own.svm");
  check("a caller's kernel is not saved as Coulomb", status == 0 && back && back->kernel != svm_kernel_coulomb);
  if (back) svm_destroy(back);

  model.kernel = svm_kernel_gauss;
  signal(SIGXFSZ, SIG_IGN);
  getrlimit(RLIMIT_FSIZE, &usual);
  small = usual;
  small.rlim_cur = 16;
  setrlimit(RLIMIT_FSIZE, &small);
  status = svm_write(&model, "cut.svm");
  setrlimit(RLIMIT_FSIZE, &usual);
  check("a save that was cut short returns 1", status == 1);
  return 0;
}
