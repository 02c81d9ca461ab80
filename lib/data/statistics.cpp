// Principal components and kernel density estimates, in memory that does not grow with the rows.
#include "lib/data/statistics.h"

#include "lib/base/error.h"
#include "lib/data/points.h"
#include "lib/linalg/decompositions.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/functions.h"
#include "lib/linalg/product.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nodal {
namespace {

constexpr double normal_peak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;

// Returns the number of points. Sums their offsets from the first, so that a constant coordinate is its own mean.
size_t find_mean(const Matrix &mean, const RowSource &source) {
  Buffer room;
  const Matrix sum = room.matrix(mean.rows, 1);
  size_t count = 0;
  fill(sum, 0);
  fill(mean, 0);
  visit_finite_points(source, [&](const Matrix &block) {
    if (count == 0) copy(mean, block.col_block(0, 1));
    add(block, mean, -1);
    add(sum, block);
    count += block.cols;
  });
  if (count) add(mean, sum, 1 / static_cast<double>(count));
  return count;
}

} // namespace

size_t principal_components(const Matrix &axes, Vector variances, Vector mean, const RowSource &source) {
  const size_t n = mean.size();
  std::fill_n(variances.data(), variances.size(), 0);
  for (size_t k = 0; k < axes.rows; k++) std::fill_n(&axes(k, 0), n, 0);
  if (n == 0) return 0;
  const size_t count = find_mean(as_column(mean), source);
  if (count == 0 || axes.rows == 0) return 0;

  Buffer rooms[2];
  const Matrix scatter = rooms[0].matrix(n, n);
  const Vector values = rooms[1].vector(n);
  fill(scatter, 0);
  visit_finite_points(source, [&](const Matrix &block) {
    add(block, as_column(mean), -1);
    add_gram(scatter, block);
  });
  symmetric_eigensystem(values, scatter, scatter);
  if (!std::isfinite(values[0])) fail(Fault::numerical, "the variance of the inputs overflows");

  size_t found = 0;
  for (; found < axes.rows && values[found] > noise_floor(n, values[0]); found++) {
    variances[found] = values[found] / static_cast<double>(count);
    std::copy_n(&scatter(found, 0), n, &axes(found, 0));
  }
  return found;
}

double normal_density(double x) { return normal_peak * std::exp(-x * x / 2); }

double kernel_density(const RowSource &source, ConstVector point, double bandwidth, double (*kernel)(double)) {
  constexpr size_t block_size = 256;
  const size_t size = source.size();
  if (size == 0) return 0;
  Buffer rooms[2];
  double sum = 0;
  for (size_t first = 0; first < size; first += block_size) {
    const ConstMatrix rows = source.fetch(first, std::min(block_size, size - first), rooms[0]).x;
    const Matrix work = rooms[1].matrix(rows.cols + 1, rows.rows);
    const Matrix distances = work.row_block(0, 1), columns = work.row_block(1, rows.cols);
    transpose(columns, rows);
    squared_distances(distances, as_row(point), columns);
    apply(Function::sqrt, distances, distances);
    if (kernel) {
      for (const double distance : distances.row(0)) sum += kernel(distance / bandwidth);
    } else {
      scale_elements(distances, 1 / (std::numbers::sqrt2 * bandwidth), distances, Write::replace);
      apply(Function::gauss, distances, distances);
      add(Matrix(&sum, 1, 1), distances, normal_peak);
    }
  }
  return sum / (static_cast<double>(size) * bandwidth);
}

} // namespace nodal
