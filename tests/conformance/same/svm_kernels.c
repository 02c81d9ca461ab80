/* The five kernels, and svm_output on models filled in by hand. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  const char *names[] = {"linear", "gauss", "poly", "tanh", "coulomb"};
  double (*kernels[])(double *, double *, double, int) = {svm_kernel_linear, svm_kernel_gauss, svm_kernel_poly,
                                                          svm_kernel_tanh, svm_kernel_coulomb};
  double aux[] = {0.25, 0.5, 1, 2, 2.5, 3, 4, 5}, u[5], v[5], values[8];
  double left[] = {-2, 0.5}, right[] = {1.5, -1}, origin[] = {0, 0}, corner[] = {3, 4};
  double alpha[] = {0.75, 1.5, 0.25}, y[] = {1, -1, 1}, *rows[] = {left, right, corner};
  int k, a, dim;
  SVM model;

  probe_fill(u, 5, 0.6);
  probe_fill(v, 5, 0.6);
  for (k = 0; k < 5; k++) {
    for (dim = 0; dim <= 5; dim++) {
      for (a = 0; a < 8; a++) values[a] = kernels[k](u, v, aux[a], dim);
      printf("dim %d ", dim);
      show_all(names[k], values, 8);
    }
    show("same point", kernels[k](u, u, 2, 5));
  }
  show("poly odd power of a negative base", svm_kernel_poly(left, right, 5, 2));
  show("poly power zero", svm_kernel_poly(left, right, 0, 2));
  show("poly negative power", svm_kernel_poly(left, right, -2, 2));
  show("gauss negative width", svm_kernel_gauss(left, right, -3, 2));
  show("coulomb at the radius", svm_kernel_coulomb(origin, corner, 5, 2));

  model.xdim = 2;
  model.sz = 3;
  model.b = 0.375;
  model.alpha = alpha;
  model.x = rows;
  model.y = y;
  model.aux = 2;
  for (model.regression = 0; model.regression < 3; model.regression++) {
    for (k = 0; k < 5; k++) {
      model.kernel = kernels[k];
      values[k] = svm_output(&model, u);
    }
    show_all("output", values, 5);
  }
  model.sz = 0;
  show("no support vectors", svm_output(&model, u));
  return 0;
}
