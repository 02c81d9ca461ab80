// Central differences of a gradient.
#include "lib/train/differences.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace nodal {
namespace {

// Calls use(i, column i of the Hessian) for each weight.
void for_each_column(ConstVector w, double step, GradientAt gradient, FunctionRef<void(size_t, ConstVector)> use) {
  constexpr double relative_step = 6e-6; // the cube root of the precision balances truncation and rounding
  std::vector<double> point(w.begin(), w.end()), above(w.size()), below(w.size());
  double largest = 0;
  for (const double weight : w) largest = std::max(largest, std::abs(weight));
  // The size of a weight that is almost 0 says nothing about its units.
  const double least_size = largest > 1e-100 ? 1e-6 * largest : 1;

  for (size_t i = 0; i < w.size(); ++i) {
    const double centre = point[i];
    const double reach = step != 0 ? step : relative_step * std::max(std::abs(centre), least_size);
    const double high = centre + reach, low = centre - reach;
    point[i] = high;
    gradient(point, above);
    point[i] = low;
    gradient(point, below);
    point[i] = centre;
    const double span = high != low ? high - low : 2 * reach; // as rounded
    for (size_t j = 0; j < w.size(); ++j) above[j] = (above[j] - below[j]) / span;
    use(i, above);
  }
}

} // namespace

void hessian_product_by_differences(Vector product, ConstVector w, ConstVector v, double step, GradientAt gradient) {
  std::vector<double> point(w.size()), above(w.size()), below(w.size());
  for (size_t i = 0; i < w.size(); ++i) point[i] = w[i] + step * v[i];
  gradient(point, above);
  for (size_t i = 0; i < w.size(); ++i) point[i] = w[i] - step * v[i];
  gradient(point, below);
  for (size_t i = 0; i < w.size(); ++i) product[i] = (above[i] - below[i]) / (2 * step);
}

void hessian_by_differences(const Matrix &h, ConstVector w, double step, GradientAt gradient) {
  for_each_column(w, step, gradient, [&](size_t i, ConstVector column) {
    std::copy(column.begin(), column.end(), h.row(i).begin());
    for (size_t j = 0; j < i; ++j) h(i, j) = h(j, i) = (h(i, j) + h(j, i)) / 2;
  });
}

void hessian_diagonal_by_differences(Vector diagonal, ConstVector w, double step, GradientAt gradient) {
  for_each_column(w, step, gradient, [&](size_t i, ConstVector column) { diagonal[i] = column[i]; });
}

} // namespace nodal
