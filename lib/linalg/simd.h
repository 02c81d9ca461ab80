// Chooses among the builds of the vector kernels. Comes before any Highway header.
//
// A file of kernels is compiled once for each instruction set through hwy/foreach_target.h, names its entry
// points with HWY_EXPORT, and calls them through NODAL_DISPATCH.
#pragma once

// The kernels keep arrays of vectors, which need a size known at compile time.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#include <atomic>
#include <cstddef>
#include <iterator>

namespace nodal {

// The best instruction set that the processor has, or the one named by NODAL_SIMD if it has that.
const char *simd_target_name();

std::size_t choose_simd_slot();
inline constinit std::atomic<std::size_t> simd_slot{0};

// Highway's own dispatch costs a call into its library, which a pass over one pattern would feel, and its
// choice is shared with the rest of the process.
template <class Table> auto dispatch(const Table &table) {
  if (std::size(table) == 1) return table[0];
  const std::size_t slot = simd_slot.load(std::memory_order_relaxed);
  return table[slot ? slot : choose_simd_slot()];
}

} // namespace nodal

#define NODAL_DISPATCH(name) nodal::dispatch(HWY_DISPATCH_TABLE(name))
