// Each lane keeps its own best candidate, and the lanes are compared once at the end.
#include "lib/linalg/pair_scans.h"

#include "lib/linalg/simd.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lib/linalg/pair_scans.cpp"
#include <hwy/foreach_target.h>

#include "lib/linalg/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {

HWY_INLINE double least_of(Vec values) { return hn::GetLane(hn::MinOfLanes(Tag(), values)); }

// The first `count` lanes, and `filler` in the others.
HWY_INLINE Vec padded(Vec values, size_t count, double filler) {
  return count >= lanes ? values : hn::IfThenElse(hn::FirstN(Tag(), count), values, splat(filler));
}

// The least of a sequence of values that arrive a vector at a time, and where it first occurred.
class Least {
public:
  HWY_INLINE Least() : least_(splat(HUGE_VAL)), where_(zero()), next_(hn::Iota(Tag(), 0)) {}

  HWY_INLINE void take(Vec values) {
    where_ = hn::IfThenElse(values < least_, next_, where_);
    least_ = hn::Min(values, least_);
    next_ = next_ + splat(lanes);
  }
  HWY_INLINE double value() const { return least_of(least_); }
  HWY_INLINE size_t index() const {
    const double first = least_of(hn::IfThenElse(least_ == splat(value()), where_, splat(HUGE_VAL)));
    return first < HUGE_VAL ? static_cast<size_t>(first) : 0;
  }

private:
  Vec least_, where_, next_;
};

template <class Gradient> HWY_INLINE Extremes scan(Slopes slopes, const Gradient &gradient_at) {
  Least rise;
  Vec fall = splat(-HUGE_VAL);
  for_each_vector(slopes.gradient.size(), [&](size_t p, size_t n) HWY_ATTR {
    const Vec gradient = gradient_at(p, n);
    rise.take(padded(gradient + load(slopes.rise + p, n), n, HUGE_VAL));
    fall = hn::Max(padded(gradient + load(slopes.fall + p, n), n, -HUGE_VAL), fall);
  });
  return {rise.value(), hn::GetLane(hn::MaxOfLanes(Tag(), fall)), rise.index()};
}

HWY_FLATTEN Extremes scan_extremes(const Slopes &slopes) {
  return scan(slopes, [&](size_t p, size_t n) HWY_ATTR { return load(slopes.gradient.data() + p, n); });
}

HWY_FLATTEN Extremes add_and_scan(const Slopes &slopes, double scale_a, const double *a, double scale_b,
                                  const double *b) {
  double *gradient = slopes.gradient.data();
  return scan(slopes, [=](size_t p, size_t n) HWY_ATTR {
    const Vec sum = load(gradient + p, n) + hn::MulAdd(splat(scale_a), load(a + p, n), splat(scale_b) * load(b + p, n));
    store(sum, gradient + p, n);
    return sum;
  });
}

HWY_FLATTEN size_t scan_partners(const Slopes &slopes, size_t i, const double *row, const double *diagonal) {
  const double *gradient = slopes.gradient.data(), *fall = slopes.fall;
  const Vec rise = splat(gradient[i] + slopes.rise[i]), own = splat(diagonal[i]);
  const Vec tiny = splat(1e-12 * std::abs(diagonal[i]) + 1e-100);
  Least change;
  for_each_vector(slopes.gradient.size(), [&](size_t p, size_t n) HWY_ATTR {
    const Vec slope = padded(rise - (load(gradient + p, n) + load(fall + p, n)), n, 0);
    const Vec curvature = hn::Max(hn::NegMulAdd(splat(2), load(row + p, n), own + load(diagonal + p, n)), tiny);
    change.take(hn::IfThenElse(slope < zero(), hn::Neg(slope * slope) / curvature, splat(HUGE_VAL)));
  });
  return change.index();
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {
namespace {

HWY_EXPORT(scan_extremes);
HWY_EXPORT(add_and_scan);
HWY_EXPORT(scan_partners);

} // namespace

Extremes find_extremes(const Slopes &slopes) { return NODAL_DISPATCH(scan_extremes)(slopes); }

Extremes add_rows_and_find_extremes(const Slopes &slopes, double scale_a, const double *a, double scale_b,
                                    const double *b) {
  return NODAL_DISPATCH(add_and_scan)(slopes, scale_a, a, scale_b, b);
}

size_t best_partner(const Slopes &slopes, size_t i, const double *row, const double *diagonal) {
  return NODAL_DISPATCH(scan_partners)(slopes, i, row, diagonal);
}

} // namespace nodal
#endif
