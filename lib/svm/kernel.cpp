// Each built-in kernel is a measure of two points, their product or squared distance, followed by a profile.
#include "lib/svm/kernel.h"

#include "lib/linalg/elementwise.h"
#include "lib/linalg/functions.h"
#include "lib/linalg/product.h"

#include <algorithm>
#include <cmath>

namespace nodal::svm {
namespace {

bool is_radial(KernelKind kind) { return kind == KernelKind::gauss || kind == KernelKind::coulomb; }

// Four partial sums, because the compiler may not reorder a single one into vector lanes.
template <class Term> double sum_of(size_t count, const Term &term) {
  double sum = 0;
  size_t i = 0;
  if (count >= 8) {
    double part[4] = {};
    for (; i + 4 <= count; i += 4)
      for (size_t k = 0; k < 4; k++) part[k] += term(i + k);
    sum = (part[0] + part[2]) + (part[1] + part[3]);
  }
  for (; i < count; i++) sum += term(i);
  return sum;
}

inline double measure(KernelKind kind, const double *u, const double *v, size_t dim) {
  if (is_radial(kind)) return sum_of(dim, [=](size_t i) { return (u[i] - v[i]) * (u[i] - v[i]); });
  return sum_of(dim, [=](size_t i) { return u[i] * v[i]; });
}

double coulomb(double squared_distance, double radius, double dim) {
  if (squared_distance == 0) return 0;
  const double distance = std::sqrt(squared_distance);
  return distance <= radius ? squared_distance / std::pow(radius, dim + 2) : std::pow(distance, -dim);
}

// The usual degrees take a few multiplications, far less than pow.
double power(double base, double degree) {
  if (!(degree >= 1 && degree <= 8) || degree != static_cast<int>(degree)) return std::pow(base, degree);
  double result = base;
  for (int k = static_cast<int>(degree); k > 1; k--) result *= base;
  return result;
}

inline double profile(const Kernel &kernel, double measure, size_t dim) {
  switch (kernel.kind) {
  case KernelKind::gauss: return std::exp(-measure / (kernel.aux * kernel.aux));
  case KernelKind::poly: return power(measure + 1, kernel.aux);
  case KernelKind::tanh: return std::tanh(measure - kernel.aux);
  case KernelKind::coulomb: return coulomb(measure, kernel.aux, static_cast<double>(dim));
  default: return measure;
  }
}

void apply_profile(const Kernel &kernel, const Matrix &measures, size_t dim) {
  if (kernel.kind == KernelKind::linear) return;
  const bool fills_vectors = measures.cols >= 8;
  if (kernel.kind == KernelKind::gauss && fills_vectors) {
    scale_elements(measures, -1 / (kernel.aux * kernel.aux), measures, Write::replace);
    apply(Function::exp, measures, measures);
  } else if (kernel.kind == KernelKind::tanh && fills_vectors) {
    add(measures, -kernel.aux);
    apply(Function::tanh, measures, measures);
  } else {
    for (size_t j = 0; j < measures.rows; j++)
      for (double &value : measures.row(j)) value = profile(kernel, value, dim);
  }
}

} // namespace

double Kernel::operator()(const double *u, const double *v, size_t dim) const {
  if (kind != KernelKind::custom) return profile(*this, measure(kind, u, v, dim), dim);
  return custom(const_cast<double *>(u), const_cast<double *>(v), aux, static_cast<int>(dim));
}

void Kernel::block(const Matrix &out, const ConstMatrix &centres, const ConstMatrix &x) const {
  if (is_radial(kind))
    squared_distances(out, centres, x);
  else
    multiply(out, centres, x, Write::replace);
  apply_profile(*this, out, centres.cols);
}

double Kernel::expansion(std::span<const double *const> points, const double *weights, const double *signs,
                         ConstVector v) const {
  double sum = 0, values[256];
  for (size_t first = 0; first < points.size(); first += std::size(values)) {
    const size_t count = std::min(std::size(values), points.size() - first);
    if (kind == KernelKind::custom) {
      for (size_t i = 0; i < count; i++) values[i] = (*this)(points[first + i], v.data(), v.size());
    } else {
      for (size_t i = 0; i < count; i++) values[i] = measure(kind, points[first + i], v.data(), v.size());
      apply_profile(*this, Matrix(values, 1, count), v.size());
    }
    sum += sum_of(count, [&](size_t i) { return values[i] * weights[first + i] * (signs ? signs[first + i] : 1); });
  }
  return sum;
}

} // namespace nodal::svm
