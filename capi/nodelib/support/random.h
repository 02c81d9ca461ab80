// Draws from the C library's generator. Their number and order are part of the interface: a seed fixes a run.
#pragma once

#include <cstdlib>
#include <numeric>
#include <span>
#include <utility>

namespace nodal::nodelib {

// One draw. Both ends can occur.
inline double draw_range(double low, double high) noexcept { return random() / 2147483647.0 * (high - low) + low; }

// A standard normal value. They are made in pairs, and the spare one belongs to the whole process.
double draw_gauss() noexcept;

// One draw: the position that a forward Fisher-Yates shuffle of `count` items swaps with `position`.
inline size_t draw_swap(size_t position, size_t count) noexcept { return position + random() % (count - position); }

// Overwrites `indices` with a permutation of 0, 1, ..., in one draw for each.
template <class Index> void draw_permutation(std::span<Index> indices) noexcept {
  std::iota(indices.begin(), indices.end(), Index{0});
  for (size_t i = 0; i < indices.size(); i++) std::swap(indices[i], indices[draw_swap(i, indices.size())]);
}

} // namespace nodal::nodelib
