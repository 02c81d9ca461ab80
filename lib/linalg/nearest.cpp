// Nearest centres for a vector of points at a time, from differences, with no distance ever stored.
#include "lib/linalg/nearest.h"

#include "lib/linalg/simd.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lib/linalg/nearest.cpp"
#include <hwy/foreach_target.h>

#include "lib/linalg/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {

HWY_INLINE Vec nearest_to(const ConstMatrix &centres, const ConstMatrix &points, size_t count) {
  constexpr size_t group = 4; // of centres whose sums are in flight together; the last centre pads the last group
  Vec least = splat(HUGE_VAL), nearest = zero(), number = zero();
  for (size_t first = 0; first < centres.rows; first += group) {
    Vec sums[group] = {zero(), zero(), zero(), zero()};
    for (size_t c = 0; c < centres.cols; c++) {
      const Vec x = load(&points(c, 0), count);
      NODAL_UNROLL
      for (size_t j = 0; j < group; j++) {
        const Vec difference = x - splat(centres(std::min(first + j, centres.rows - 1), c));
        sums[j] = hn::MulAdd(difference, difference, sums[j]);
      }
    }
    NODAL_UNROLL
    for (size_t j = 0; j < group; j++, number = number + splat(1)) {
      nearest = hn::IfThenElse(sums[j] < least, number, nearest);
      least = hn::Min(least, sums[j]);
    }
  }
  return nearest;
}

size_t search(Vector nearest, const ConstMatrix &centres, const ConstMatrix &points, ConstVector expected) {
  for (size_t first = 0; first < points.cols; first += lanes) {
    const size_t count = std::min(lanes, points.cols - first);
    const ConstMatrix some = points.col_block(first, count);
    const Vec found = count == lanes ? nearest_to(centres, some, lanes) : nearest_to(centres, some, count);
    store(found, &nearest[first], count);
    if (expected.empty()) continue;
    const Mask differs = hn::AndNot(found == load(&expected[first], count), hn::FirstN(Tag(), count));
    if (!hn::AllFalse(Tag(), differs)) return first + hn::FindFirstTrue(Tag(), differs);
  }
  return points.cols;
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {

HWY_EXPORT(search);

size_t find_nearest(Vector nearest, const ConstMatrix &centres, const ConstMatrix &points, ConstVector expected) {
  return NODAL_DISPATCH(search)(nearest, centres, points, expected);
}

} // namespace nodal
#endif
