// BFGS and DFP on a dense inverse Hessian H.
#include "lib/train/directions.h"

#include "lib/linalg/elementwise.h"
#include "lib/linalg/product.h"

#include <algorithm>

namespace nodal {
namespace {

// One epoch's vectors, laid out so that a single pass over H multiplies both y and g.
struct Epoch {
  static constexpr size_t rows = 4;
  Matrix vectors, products; // y and g; H y and H g

  explicit Epoch(const Matrix &work) : vectors(work.row_block(0, 2)), products(work.row_block(2, 2)) {}
  Vector y() const { return vectors.row(0); }
  Vector g() const { return vectors.row(1); }
  Vector hy() const { return products.row(0); }
  Vector hg() const { return products.row(1); }

  // Writes the update as leftᵀ right, two rows each, where left's first row holds s on entry. False if there is none
  // that keeps H positive definite.
  bool find_update(const Matrix &left, const Matrix &right, QuasiNewtonFormula formula) const {
    const ConstVector s = left.row(0), q = hy();
    const double sy = dot(s, y()), qy = dot(q, y());
    if (!(sy > 0 && qy > 0)) return false;
    const bool bfgs = formula == QuasiNewtonFormula::bfgs;
    const double ss = bfgs ? (1 + qy / sy) / sy : 1 / sy, sq = bfgs ? -1 / sy : 0, qq = bfgs ? 0 : -1 / qy;
    const double coefficients[] = {ss, sq, sq, qq};
    std::copy(q.begin(), q.end(), left.row(1).begin());
    multiply(right, ConstMatrix(coefficients, 2, 2), left, Write::replace);
    return true;
  }

  // d = -(H + leftᵀ right) g, which saves a pass over the updated matrix. Returns the slope.
  double direction(Vector d, const ConstMatrix &left, const ConstMatrix &right) const {
    scale_elements(as_row(d), -1, as_row(hg()), Write::replace);
    for (size_t k = 0; k < left.rows; ++k) add(d, left.row(k), -dot(right.row(k), g()));
    return dot(g(), d);
  }
};

// Writing to a matrix that is too large for the cache costs more than reading it, so updates go in by the batch.
constexpr size_t most_batch_rows = 32;
size_t batch_rows(size_t size) { return std::clamp<size_t>(size / 32 * 2, 2, most_batch_rows); }

// The identity, unless the first step shows it to be in quite other units than the objective's inverse curvature.
double first_scale(ConstVector s, ConstVector y) {
  const double measured = dot(s, y) / dot(y, y);
  return measured > 0 && std::isfinite(measured) ? std::clamp(1.0, measured / 100, measured * 1e4) : 1;
}

} // namespace

void set_identity(const Matrix &h, double scale) {
  for (size_t i = 0; i < h.rows; ++i) {
    std::fill_n(h.row(i).begin(), h.cols, 0.0);
    h(i, i) = scale;
  }
}

double quasi_newton_direction(Vector d, ConstVector g, ConstVector s, ConstVector y, const Matrix &h,
                              QuasiNewtonFormula formula, Buffer &scratch) {
  const Matrix work = scratch.matrix(Epoch::rows + 4, d.size());
  const Matrix left = work.row_block(Epoch::rows, 2), right = work.row_block(Epoch::rows + 2, 2);
  const Epoch epoch(work);
  std::copy(s.begin(), s.end(), left.data);
  std::copy(y.begin(), y.end(), epoch.y().begin());
  std::copy(g.begin(), g.end(), epoch.g().begin());
  multiply(epoch.products, epoch.vectors, transposed(h), Write::replace);

  const double slope = epoch.find_update(left, right, formula) ? epoch.direction(d, left, right) : 0;
  if (leads_downhill(slope)) {
    multiply(h, transposed(left), right, Write::add);
    return slope;
  }
  set_identity(h);
  return steepest_descent(d, g);
}

QuasiNewton::QuasiNewton(size_t size, QuasiNewtonFormula formula) : Directions(size), formula_(formula) {
  const size_t batch = batch_rows(size);
  const Matrix all = storage_.matrix(size + 2 * batch + Epoch::rows, size);
  settled_ = all.row_block(0, size);
  left_ = all.row_block(size, batch);
  right_ = all.row_block(size + batch, batch);
  work_ = all.row_block(size + 2 * batch, Epoch::rows);
}

void QuasiNewton::forget() {
  written_ = false;
  pending_ = 0;
}

double QuasiNewton::follow(Vector d, ConstVector w, ConstVector g) {
  if (pending_ == left_.rows) {
    if (!written_) set_identity(settled_, first_scale_);
    multiply(settled_, transposed(left_), right_, Write::add);
    written_ = true;
    pending_ = 0;
  }

  const Epoch epoch(work_);
  const Matrix left = left_.row_block(pending_, 2), right = right_.row_block(pending_, 2);
  changes(left.row(0), epoch.y(), w, g);
  std::copy(g.begin(), g.end(), epoch.g().begin());
  if (!written_) {
    if (pending_ == 0) first_scale_ = first_scale(left.row(0), epoch.y());
    scale_elements(epoch.products, first_scale_, epoch.vectors, Write::replace);
  } else {
    multiply(epoch.products, epoch.vectors, transposed(settled_), Write::replace);
  }
  if (pending_ > 0) {
    double storage[2 * most_batch_rows];
    const Matrix shares(storage, 2, pending_);
    multiply(shares, epoch.vectors, transposed(right_.row_block(0, pending_)), Write::replace);
    multiply(epoch.products, shares, left_.row_block(0, pending_), Write::add);
  }

  if (!epoch.find_update(left, right, formula_)) return epoch.direction(d, {}, {});
  pending_ += 2;
  return epoch.direction(d, left, right);
}

} // namespace nodal
