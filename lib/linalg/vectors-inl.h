// The vector type of the instruction set being compiled, and what Highway lacks for it.
#if defined(NODAL_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NODAL_VECTORS_INL_H
#undef NODAL_VECTORS_INL_H
#else
#define NODAL_VECTORS_INL_H
#endif

#include "lib/linalg/matrix.h"

#include <hwy/highway.h>

#ifndef NODAL_UNROLL
// Loops over arrays of vectors must vanish, or the arrays leave the registers.
#define NODAL_UNROLL _Pragma("GCC unroll 32")
#endif

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using Vec = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr size_t lanes = hn::MaxLanes(Tag());

HWY_INLINE Vec splat(double value) { return hn::Set(Tag(), value); }
HWY_INLINE Vec zero() { return hn::Zero(Tag()); }
HWY_INLINE Vec load(const double *from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Vec values, double *to) { hn::StoreU(values, Tag(), to); }
HWY_INLINE double total(Vec values) { return hn::GetLane(hn::SumOfLanes(Tag(), values)); }

// The first `count` lanes only. The others load as 0.
HWY_INLINE Vec load(const double *from, size_t count) {
  if (count >= lanes) return load(from);
  if (count == 1) return hn::IfThenElseZero(hn::FirstN(Tag(), 1), splat(*from));
#if HWY_MEM_OPS_MIGHT_FAULT
  double padded[lanes] = {};
  for (size_t i = 0; i < count; i++) padded[i] = from[i];
  return load(padded);
#else
  return hn::MaskedLoad(hn::FirstN(Tag(), count), Tag(), from);
#endif
}

HWY_INLINE void store(Vec values, double *to, size_t count) {
  if (count >= lanes) return store(values, to);
  if (count == 1) return void(*to = hn::GetLane(values)); // a later load can take this at once, unlike a masked store
#if HWY_MEM_OPS_MIGHT_FAULT
  double padded[lanes];
  store(values, padded);
  for (size_t i = 0; i < count; i++) to[i] = padded[i];
#else
  hn::BlendedStore(values, hn::FirstN(Tag(), count), Tag(), to);
#endif
}

// Calls body(first, count) for each vector of a row. Once inlined, only the last call has a partial count.
template <class Body> HWY_INLINE void for_each_vector(size_t size, const Body &body) {
  size_t first = 0;
  for (; first + lanes <= size; first += lanes) body(first, lanes);
  if (first < size) body(first, size - first);
}

// The even or the odd lanes of `low`, then those of `high`.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Vec evens(Vec low, Vec) { return low; }
HWY_INLINE Vec odds(Vec, Vec high) { return high; }
#else
HWY_INLINE Vec evens(Vec low, Vec high) { return hn::ConcatEven(Tag(), high, low); }
HWY_INLINE Vec odds(Vec low, Vec high) { return hn::ConcatOdd(Tag(), high, low); }
#endif

} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
