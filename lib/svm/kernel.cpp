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

inline double measure(KernelKind kind, const double *u, const double *v, size_t dim) {
  double sum = 0;
  if (is_radial(kind))
    for (size_t i = 0; i < dim; i++) sum += (u[i] - v[i]) * (u[i] - v[i]);
  else
    for (size_t i = 0; i < dim; i++) sum += u[i] * v[i];
  return sum;
}

void measure_block(KernelKind kind, const Matrix &out, const ConstMatrix &centres, const ConstMatrix &x) {
  if (is_radial(kind))
    squared_distances(out, centres, x);
  else
    multiply(out, centres, x, Write::replace);
}

bool side_by_side(std::span<const double *const> points, size_t dim) {
  return std::adjacent_find(points.begin(), points.end(), [=](auto a, auto b) { return a + dim != b; }) == points.end();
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
  measure_block(kind, out, centres, x);
  apply_profile(*this, out, centres.cols);
}

double Kernel::expansion(std::span<const double *const> points, const double *weights, const double *signs,
                         ConstVector v) const {
  const auto weight = [=](size_t i) { return signs ? weights[i] * signs[i] : weights[i]; };
  const size_t dim = v.size();
  const bool long_rows = dim >= 8 && points.size() * dim >= 64;
  double sum = 0;
  if (kind == KernelKind::linear && !long_rows) {
    for (size_t i = 0; i < points.size(); i++) sum += weight(i) * measure(kind, points[i], v.data(), dim);
    return sum;
  }

  double values[256];
  for (size_t first = 0; first < points.size(); first += std::size(values)) {
    const auto batch = points.subspan(first, std::min(std::size(values), points.size() - first));
    const size_t count = batch.size();
    if (kind == KernelKind::custom) {
      for (size_t i = 0; i < count; i++) values[i] = (*this)(batch[i], v.data(), dim);
    } else {
      if (long_rows && side_by_side(batch, dim))
        measure_block(kind, Matrix(values, count, 1), ConstMatrix(batch[0], count, dim), as_column(v));
      else
        for (size_t i = 0; i < count; i++) values[i] = measure(kind, batch[i], v.data(), dim);
      apply_profile(*this, Matrix(values, 1, count), dim);
    }
    for (size_t i = 0; i < count; i++) sum += weight(first + i) * values[i];
  }
  return sum;
}

} // namespace nodal::svm
