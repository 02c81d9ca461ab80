#include "capi/nodelib/support/random.h"

#include <nodelib/misc.h>

#include <atomic>
#include <cmath>

namespace nodal::nodelib {

// Marsaglia's polar method. No draw falls exactly on 0, so the logarithm is finite.
double draw_gauss() noexcept {
  static constinit std::atomic<double> spare = NAN;
  if (const double kept = spare.exchange(NAN); !std::isnan(kept)) return kept;
  for (;;) {
    const double first = draw_range(-1, 1), second = draw_range(-1, 1);
    const double radius_squared = first * first + second * second;
    if (radius_squared >= 1) continue;
    const double factor = std::sqrt(-2 * std::log(radius_squared) / radius_squared);
    spare.store(first * factor, std::memory_order_relaxed);
    return second * factor;
  }
}

} // namespace nodal::nodelib

using namespace nodal::nodelib;

double random_range(double low, double high) { return draw_range(low, high); }

double random_gauss(void) { return draw_gauss(); }

void shuffle_indices(int *indices, int n) {
  if (n > 0) draw_permutation(std::span(indices, n));
}

void shuffle_unsigned_indices(unsigned *indices, unsigned n) { draw_permutation(std::span(indices, n)); }
