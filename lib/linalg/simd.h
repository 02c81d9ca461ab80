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

// Whether a vector holds more than two doubles.
bool simd_is_wide();

// One pattern of a small net is bound by latency, and there 512-bit instructions lose a quarter to 256-bit ones.
enum class Vectors { widest, short_arrays };
inline constexpr std::size_t short_array = 32;

std::size_t choose_simd_slot(Vectors vectors);
template <Vectors> inline constinit std::atomic<std::size_t> simd_slot{0};

template <const auto &table, Vectors vectors, class... Arguments>
[[gnu::cold, gnu::noinline]] auto first_dispatch(Arguments... arguments) {
  return table[simd_slot<vectors> = choose_simd_slot(vectors)](arguments...);
}

// Highway's own dispatch costs a call into its library, which a pass over one pattern would feel, and its
// choice is shared with the rest of the process.
template <const auto &table, Vectors vectors, class Result, class... Arguments>
auto dispatch(Result (*first)(Arguments...)) {
  if (std::size(table) == 1) return first;
  const std::size_t slot = simd_slot<vectors>.load(std::memory_order_relaxed);
  return slot ? table[slot] : first_dispatch<table, vectors, Arguments...>;
}

} // namespace nodal

#define NODAL_DISPATCH_FOR(vectors, name)                                                                              \
  nodal::dispatch<HWY_DISPATCH_TABLE(name), vectors>(HWY_DISPATCH_TABLE(name)[0])
#define NODAL_DISPATCH(name) NODAL_DISPATCH_FOR(nodal::Vectors::widest, name)
#define NODAL_DISPATCH_SIZED(size, name)                                                                               \
  ((size) < nodal::short_array ? NODAL_DISPATCH_FOR(nodal::Vectors::short_arrays, name) : NODAL_DISPATCH(name))
