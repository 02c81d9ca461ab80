// The vector type of the instruction set being compiled, and what Highway lacks for it.
#if defined(NODAL_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NODAL_VECTORS_INL_H
#undef NODAL_VECTORS_INL_H
#else
#define NODAL_VECTORS_INL_H
#endif

#include "lib/linalg/matrix.h"

#include <hwy/highway.h>

// Loops over arrays of vectors must vanish, or the arrays leave the registers. Under a sanitizer, the
// unrolled checks would only double the time to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define NODAL_UNROLL
#else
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

// Part of a vector moves as a half, a quarter and so on. A load can take such pieces straight from the stores that
// wrote them, while after a masked store it has to wait, and in a pass over one pattern those waits would add up.
template <class D> HWY_INLINE hn::Vec<D> load_pieces(D d, const double *from, size_t count) {
  if constexpr (constexpr size_t half = hn::MaxLanes(D()) / 2; half == 0)
    return hn::Zero(d);
  else {
    const hn::Half<D> piece;
    const auto rest = load_pieces(piece, from + (count & half), count);
    return count & half ? Combine(d, rest, hn::LoadU(piece, from)) : ZeroExtendVector(d, rest);
  }
}

template <class D> HWY_INLINE void store_pieces(D, hn::Vec<D> values, double *to, size_t count) {
  if constexpr (constexpr size_t half = hn::MaxLanes(D()) / 2; half > 0) {
    const hn::Half<D> piece;
    auto rest = LowerHalf(piece, values);
    if (count & half) hn::StoreU(rest, piece, to), rest = UpperHalf(piece, values);
    store_pieces(piece, rest, to + (count & half), count);
  }
}

// The first `count` lanes only. The others load as 0.
HWY_INLINE Vec load(const double *from, size_t count) {
  return count >= lanes ? load(from) : load_pieces(Tag(), from, count);
}

HWY_INLINE void store(Vec values, double *to, size_t count) {
  count >= lanes ? store(values, to) : store_pieces(Tag(), values, to, count);
}

// The same in fewer instructions, for memory that has not just been written.
HWY_INLINE Vec load_settled(const double *from, size_t count) {
  if (HWY_MEM_OPS_MIGHT_FAULT || count >= lanes) return load(from, count);
  return hn::MaskedLoad(hn::FirstN(Tag(), count), Tag(), from);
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
