#include "lib/net/loss.h"

#include <algorithm>
#include <cmath>

namespace nodal {
namespace {

LossSums sum_custom(const Loss &loss, const LossOperands &io) {
  LossSums sums;
  for (size_t p = 0; p < io.y.cols; p++)
    for (size_t k = 0; k < io.y.rows; k++) {
      const double y = io.y(k, p), target = io.targets(k, p), weight = io.weights ? io.weights(0, p) : 1;
      double slope = 0, bend = 0;
      if (weight > 0 && !(loss.nan_is_missing && std::isnan(target)))
        sums += {weight * loss.custom(y, target, &slope, &bend), weight * (y - target) * (y - target), weight};
      if (io.slope) io.slope(k, p) = weight * slope;
      if (io.bend) io.bend(k, p) = weight * bend;
    }
  return sums;
}

// shifted = x less its column's largest value, exponentials = exp(shifted). Returns their column sums.
Matrix exponentiate(const Matrix &shifted, const Matrix &exponentials, const ConstMatrix &x, Scratch &scratch) {
  const Matrix by_column = scratch.take(1, x.cols);
  std::copy_n(x.data, x.cols, by_column.data);
  for (size_t k = 1; k < x.rows; k++)
    for (size_t p = 0; p < x.cols; p++) by_column(0, p) = std::max(by_column(0, p), x(k, p));
  copy(shifted, x);
  add(shifted, by_column, -1);
  apply(Function::exp, exponentials, shifted);
  copy(by_column, exponentials);
  return by_column;
}

// The error is -sum_k t_k ln p_k, and the targets of a pattern are taken to add up to 1.
LossSums sum_softmax(const LossOperands &io, Scratch &scratch) {
  const size_t classes = io.y.rows, patterns = io.y.cols;
  const Matrix logarithms = scratch.take(classes, patterns), probabilities = scratch.take(classes, patterns);
  const Matrix totals = exponentiate(logarithms, probabilities, io.y, scratch);
  divide_elements(probabilities, probabilities, totals);
  apply(Function::log, totals, totals);
  add(logarithms, totals, -1);

  LossSums sums;
  const Matrix targets = scratch.take(classes, patterns), weights = scratch.take(1, patterns);
  copy(targets, io.targets);
  copy(weights, io.targets);
  for (size_t p = 0; p < patterns; p++) {
    const bool missing = std::isnan(weights(0, p));
    for (size_t k = 0; missing && k < classes; k++) targets(k, p) = 0;
    sums.pairs += weights(0, p) = missing ? 0 : io.weights ? io.weights(0, p) : 1;
  }
  multiply_elements(logarithms, 1, logarithms, targets, Write::replace);
  multiply_elements(Matrix(&sums.error, 1, 1), -1, logarithms, weights, Write::add);

  const Matrix misses = targets, slope = io.slope ? io.slope : logarithms;
  add(misses, probabilities, -1);
  multiply_elements(slope, -1, misses, weights, Write::replace);
  multiply_elements(Matrix(&sums.squares, 1, 1), -1, slope, misses, Write::add);
  if (io.bend) multiply_elements(io.bend, 1, probabilities, weights, Write::replace);
  return sums;
}

} // namespace

LossSums Loss::evaluate(const LossOperands &operands, Scratch &scratch) const {
  if (custom) return sum_custom(*this, operands);
  return softmax ? sum_softmax(operands, scratch) : sum_losses(function, nan_is_missing, operands);
}

// For softmax, diag(p) - p pᵀ is the sum over k of p_k (e_k - p)(e_k - p)ᵀ.
void Loss::hessian_root(const Matrix &root, const ConstMatrix &bend, size_t k, Scratch &scratch) const {
  const Matrix size = scratch.take(1, bend.cols);
  apply(Function::relu, size, bend.row_block(k, 1));
  apply(Function::sqrt, size, size);
  if (softmax) {
    const Matrix weights = scratch.take(1, bend.cols);
    copy(weights, bend);
    std::ranges::replace(weights.row(0), 0.0, 1.0);
    divide_elements(root, bend, weights);
    multiply_elements(root, -1, root, size, Write::replace);
  } else
    fill(root, 0);
  add(root.row_block(k, 1), size);
}

void softmax(const Matrix &y, const ConstMatrix &x, Scratch &scratch) {
  divide_elements(y, y, exponentiate(y, y, x, scratch));
}

} // namespace nodal
