// The kernels of support vector machines: for one pair of points, for a block of pairs, and summed over a model.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal::svm {

// With p = u·v, r = |u - v|, a = aux and d components.
enum class KernelKind {
  linear,  // p
  gauss,   // exp(-r² / a²)
  poly,    // (p + 1)^a
  tanh,    // tanh(p - a)
  coulomb, // r² / a^(d + 2) up to r = a, then r^-d
  custom,  // a program's own function, which must be called on its thread
};

struct Kernel {
  KernelKind kind = KernelKind::linear;
  double aux = 0;
  double (*custom)(double *u, double *v, double aux, int dim) = nullptr;

  double operator()(const double *u, const double *v, size_t dim) const;

  // out(j, p) = kernel(row j of centres, column p of x). Not for custom kernels, which need both points as rows.
  void block(const Matrix &out, const ConstMatrix &centres, const ConstMatrix &x) const;

  // The sum of weights[i] signs[i] kernel(points[i], v). Null signs are all 1.
  double expansion(std::span<const double *const> points, const double *weights, const double *signs,
                   ConstVector v) const;
};

} // namespace nodal::svm
