// Kernel values in strips of columns that stay in the processor's cache and can go to different threads.
#include "lib/svm/kernel_matrix.h"

#include "lib/base/error.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/product.h"
#include "lib/linalg/threads.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nodal::svm {
namespace {

void require_finite(double value) {
  if (!std::isfinite(value)) fail(Fault::numerical, "a kernel value is not finite; check the inputs and aux");
}

// Calls body(first, count) for each strip of `columns`.
template <class Body> void for_strips(size_t columns, size_t width, size_t workers, const Body &body) {
  parallel_for((columns + width - 1) / width, workers,
               [&](size_t strip, size_t) { body(strip * width, std::min(width, columns - strip * width)); });
}

} // namespace

KernelMatrix::KernelMatrix(const Kernel &kernel, const ConstMatrix &points)
    : kernel_(kernel), points_(points), order_(points.rows) {
  std::iota(order_.begin(), order_.end(), size_t{0});
  if (kernel.kind == KernelKind::custom) return;
  features_ = storage_.matrix(points.cols, whole_cache_lines(points.rows)).col_block(0, points.rows);
  transpose(features_, points);
}

void KernelMatrix::reorder(std::span<const size_t> from) {
  permute(order_.data(), from);
  for (size_t i = 0; i < features_.rows; i++) permute(features_.row(i).data(), from);
}

double KernelMatrix::diagonal(size_t point) const {
  const double *x = points_.row(point).data();
  const double value = kernel_(x, x, points_.cols);
  require_finite(value);
  return value;
}

void KernelMatrix::row(size_t point, Vector out) const {
  for_strips(out.size(), 2048, workers(out.size()), [&](size_t first, size_t count) {
    fill(as_row(out.subspan(first, count)), points_.row_block(point, 1), first);
  });
}

void KernelMatrix::add_rows(std::span<const Term> terms, size_t first, Vector out) const {
  Buffer room;
  const Matrix centres = room.matrix(terms.size(), points_.cols);
  std::vector<double> weights(terms.size());
  for (size_t k = 0; k < terms.size(); k++) {
    std::copy_n(points_.row(terms[k].point).data(), points_.cols, centres.row(k).data());
    weights[k] = terms[k].weight;
  }

  constexpr size_t height = 16, width = 192;
  for_strips(out.size(), width, workers(terms.size() * out.size()), [&](size_t offset, size_t count) {
    alignas(64) double values[height * width];
    for (size_t k = 0; k < terms.size(); k += height) {
      const Matrix tile(values, std::min(height, terms.size() - k), count);
      fill(tile, centres.row_block(k, tile.rows), first + offset);
      multiply(as_row(out.subspan(offset, count)), ConstMatrix(&weights[k], 1, tile.rows), tile, Write::add);
    }
  });
}

void KernelMatrix::fill(const Matrix &out, const ConstMatrix &centres, size_t first) const {
  if (kernel_.kind == KernelKind::custom) {
    for (size_t j = 0; j < out.rows; j++)
      for (size_t p = 0; p < out.cols; p++)
        out(j, p) = kernel_(centres.row(j).data(), points_.row(order_[first + p]).data(), points_.cols);
  } else {
    kernel_.block(out, centres, features_.col_block(first, out.cols));
  }
  double sum = 0;
  add(Matrix(&sum, 1, 1), out);
  require_finite(sum);
}

// Waking a thread costs about as much as half a million multiply-adds, and a profile as much as eight.
size_t KernelMatrix::workers(size_t values) const {
  const bool worthwhile = values > (size_t{1} << 19) / (points_.cols + 8);
  return worthwhile && kernel_.kind != KernelKind::custom ? thread_count() : 1;
}

} // namespace nodal::svm
