// Elementary functions of a vector that are right for every argument. Highway's are only within stated ranges.
#if defined(NODAL_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NODAL_MATH_INL_H
#undef NODAL_MATH_INL_H
#else
#define NODAL_MATH_INL_H
#endif

#include "lib/linalg/vectors-inl.h"

#include <hwy/contrib/math/math-inl.h>

#include <cmath>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {

// These keep a NaN. Min and Max do so only on x86, which then returns its second operand.
inline constexpr bool extremes_keep_nan = HWY_ARCH_X86 && lanes > 1;
HWY_INLINE Vec at_most(Vec x, double limit) {
  return extremes_keep_nan ? hn::Min(splat(limit), x) : hn::IfThenElse(x > splat(limit), splat(limit), x);
}
HWY_INLINE Vec at_least(Vec x, double limit) {
  return extremes_keep_nan ? hn::Max(splat(limit), x) : hn::IfThenElse(x < splat(limit), splat(limit), x);
}

// Adding this rounds to a whole number, which then stands in the low bits.
inline constexpr double rounder = 0x1.8p52;
inline constexpr double exponent_bias = 1023;

HWY_INLINE auto bits_of(Vec x) { return hn::BitCast(hn::RebindToUnsigned<Tag>(), x); }
template <class Bits> HWY_INLINE Vec power_of_two(Bits biased) { return hn::BitCast(Tag(), hn::ShiftLeft<52>(biased)); }

// tanh h = odd / even, and so exp 2h = (even + odd) / (even - odd), to 6e-18 for |h| <= ln(2) / 4.
// The coefficients interpolate tanh(h) / h at Chebyshev nodes in h².
struct Ratio {
  Vec odd, even;
};
HWY_INLINE Ratio tanh_ratio(Vec h) {
  const Vec z = h * h;
  const Vec p = hn::MulAdd(hn::MulAdd(splat(0.0010574175273433482), z, splat(0.11109934965554692)), z, splat(1));
  const Vec q = hn::MulAdd(hn::MulAdd(splat(0.015868311858848717), z, splat(0.44443268298887445)), z, splat(1));
  return {h * p, q};
}

// With x = h + k ln(2) / 2, exp 2x is 2^k times the ratio above, which leaves a single division.
HWY_INLINE Vec tanh(Vec x) {
  x = at_least(at_most(x, 20), -20);
  const Vec shifted = hn::MulAdd(x, splat(2 * std::numbers::log2e), splat(rounder + exponent_bias));
  const Vec k = shifted - splat(rounder + exponent_bias);
  const auto [odd, even] = tanh_ratio(hn::NegMulAdd(k, splat(std::numbers::ln2 / 2), x));
  const Vec power = power_of_two(bits_of(shifted)), less = power - splat(1), more = power + splat(1);
  return hn::MulAdd(more, odd, less * even) / hn::MulAdd(less, odd, more * even);
}

HWY_INLINE Vec exp(Vec x) {
  x = at_least(at_most(x, 710), -746);
  const Vec shifted = hn::MulAdd(x, splat(std::numbers::log2e), splat(rounder + 2 * exponent_bias));
  const Vec k = shifted - splat(rounder + 2 * exponent_bias);
  // ln 2 in two parts, the first short enough for its product with k to be exact.
  const Vec rest = hn::NegMulAdd(k, splat(0x1.a39ef35793c76p-33), hn::NegMulAdd(k, splat(0x1.62e42feep-1), x));
  const auto [odd, even] = tanh_ratio(rest * splat(0.5));
  // 2^k in two factors, since it need not be a normal number itself.
  const auto half = hn::ShiftRight<1>(bits_of(shifted));
  return hn::MulAdd(odd / (even - odd), splat(2), splat(1)) * power_of_two(half) *
         power_of_two(bits_of(shifted) - half);
}

// Rare arguments go to the C library.
HWY_INLINE Vec patched(Vec result, Mask valid, Vec x, double (*exact)(double)) {
  if (HWY_LIKELY(hn::AllTrue(Tag(), valid))) return result;
  double values[lanes];
  store(x, values);
  for (double &value : values) value = exact(value);
  return hn::IfThenElse(valid, result, load(values));
}

HWY_INLINE Vec sin(Vec x) {
  const Mask valid = hn::Abs(x) <= splat(39000);
  return patched(hn::Sin(Tag(), hn::IfThenElseZero(valid, x)), valid, x, std::sin);
}

HWY_INLINE Vec cos(Vec x) {
  const Mask valid = hn::Abs(x) <= splat(39000);
  return patched(hn::Cos(Tag(), hn::IfThenElseZero(valid, x)), valid, x, std::cos);
}

HWY_INLINE Vec log(Vec x) {
  const Vec inside = hn::Log(Tag(), x);
  const Vec outside = hn::IfThenElse(x == zero(), splat(-HUGE_VAL), hn::IfThenElse(x < zero(), splat(NAN), x));
  return hn::IfThenElse(hn::And(x > zero(), x < splat(HUGE_VAL)), inside, outside);
}

} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
