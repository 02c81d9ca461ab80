#include "lib/linalg/losses.h"

#include "lib/linalg/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lib/linalg/losses.cpp"
#include <hwy/foreach_target.h>

#include "lib/linalg/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {

struct Terms {
  Vec value, slope, bend;
};

HWY_INLINE Terms quadratic(Vec y, Vec t) { return {splat(0.5) * (y - t) * (y - t), y - t, splat(1)}; }

HWY_INLINE Terms relative_quadratic(Vec y, Vec t) {
  const Vec inverse = splat(1) / t, ratio = (y - t) * inverse;
  return {splat(0.5) * ratio * ratio, ratio * inverse, inverse * inverse};
}

// With s = tanh |r|, ln cosh r is both ln(1 + s²/(1 - s²)) / 2, which keeps small values, and |r| - ln(1 + s).
HWY_INLINE Terms log_cosh(Vec y, Vec t) {
  const Vec size = hn::Abs(y - t), s = tanh(size), bend = (splat(1) + s) * (splat(1) - s);
  const Mask small = size < splat(1);
  const Vec logarithm = hn::Log1p(Tag(), hn::IfThenElse(small, s * s / bend, s));
  return {hn::IfThenElse(small, splat(0.5) * logarithm, size - logarithm), hn::CopySignToAbs(s, y - t), bend};
}

HWY_INLINE Terms huber(Vec y, Vec t) {
  const Vec r = y - t, size = hn::Abs(r);
  const Mask small = size < splat(1);
  return {hn::IfThenElse(small, splat(0.5) * r * r, size - splat(0.5)), at_least(at_most(r, 1), -1),
          hn::IfThenElseZero(small, splat(1))};
}

// -share ln p, and its derivatives by p.
HWY_INLINE Terms surprise(Vec p, Vec share) {
  const Vec ratio = share / p;
  return {hn::Neg(share * log(p)), hn::Neg(ratio), ratio / p};
}

HWY_INLINE Terms floored_surprise(Vec p, Vec share) {
  const Vec inside = at_least(p, cross_entropy_floor);
  const Terms at = surprise(inside, share);
  return {hn::MulAdd(at.slope, p - inside, at.value), at.slope, hn::IfThenElseZero(p == inside, at.bend)};
}

template <Terms (*side)(Vec, Vec)> HWY_INLINE Terms two_sided(Vec y, Vec t) {
  const Terms yes = side(y, t), no = side(splat(1) - y, splat(1) - t);
  return {yes.value + no.value, yes.slope - no.slope, yes.bend + no.bend};
}

HWY_INLINE Terms cross_entropy(Vec y, Vec t) {
  const Vec inside = hn::IfThenElse(y <= zero(), splat(1e-8), hn::IfThenElse(y >= splat(1), splat(1 - 1e-8), y));
  return two_sided<surprise>(inside, at_least(at_most(t, 1), 0));
}

HWY_INLINE Terms symmetric_cross_entropy(Vec y, Vec t) {
  const Vec half = splat(0.5);
  const Terms plain = cross_entropy((y + splat(1)) * half, (t + splat(1)) * half);
  return {plain.value, plain.slope * half, plain.bend * splat(0.25)};
}

template <Terms (*function)(Vec, Vec)> HWY_FLATTEN LossSums sum_terms(bool nan_is_missing, const LossOperands &in) {
  // The outputs of a single pattern fill the lanes as one row.
  const bool single = in.y.stride == 1 && in.targets.stride == 1 && in.slope.stride <= 1 && in.bend.stride <= 1;
  const size_t rows = single ? 1 : in.y.rows, cols = single ? in.y.rows * in.y.cols : in.y.cols;
  const Vec common_weight = splat(single && in.weights ? in.weights(0, 0) : 1);
  const double *const weights = single ? nullptr : in.weights.data;

  Vec error = zero(), squares = zero(), pairs = zero();
  for (size_t i = 0; i < rows; i++) {
    const double *const outputs = &in.y(i, 0), *const targets = &in.targets(i, 0);
    double *const slope = in.slope.row_block(i, 1).data, *const bend = in.bend.row_block(i, 1).data;
    for_each_vector(cols, [&](size_t j, size_t n) HWY_ATTR {
      const Vec y = load(outputs + j, n), t = load(targets + j, n);
      const Vec weight = weights ? load(weights + j, n) : common_weight;
      Mask counts = hn::And(hn::FirstN(Tag(), n), weight > zero());
      if (nan_is_missing) counts = hn::AndNot(hn::IsNaN(t), counts);
      const auto weighted = [&](Vec term) HWY_ATTR { return hn::IfThenElseZero(counts, weight * term); };

      const Terms terms = function(y, t);
      error = error + weighted(terms.value);
      squares = squares + weighted((y - t) * (y - t));
      pairs = pairs + hn::IfThenElseZero(counts, weight);
      if (slope) store(weighted(terms.slope), slope + j, n);
      if (bend) store(weighted(terms.bend), bend + j, n);
    });
  }
  return {total(error), total(squares), total(pairs)};
}

LossSums sum_chosen_terms(ErrorFunction function, bool nan_is_missing, const LossOperands &in) {
  switch (function) {
  case ErrorFunction::quadratic: return sum_terms<quadratic>(nan_is_missing, in);
  case ErrorFunction::log_cosh: return sum_terms<log_cosh>(nan_is_missing, in);
  case ErrorFunction::huber: return sum_terms<huber>(nan_is_missing, in);
  case ErrorFunction::cross_entropy: return sum_terms<cross_entropy>(nan_is_missing, in);
  case ErrorFunction::symmetric_cross_entropy: return sum_terms<symmetric_cross_entropy>(nan_is_missing, in);
  case ErrorFunction::floored_cross_entropy: return sum_terms<two_sided<floored_surprise>>(nan_is_missing, in);
  case ErrorFunction::relative_quadratic: return sum_terms<relative_quadratic>(nan_is_missing, in);
  }
  return {};
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {

HWY_EXPORT(sum_chosen_terms);

LossSums sum_losses(ErrorFunction function, bool nan_is_missing, const LossOperands &operands) {
  return NODAL_DISPATCH_SIZED(operands.y.rows * operands.y.cols, sum_chosen_terms)(function, nan_is_missing, operands);
}

} // namespace nodal
#endif
