// A small seeded generator, Steele, Lea and Flood's SplitMix64, whose draws are the same on every host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace nodal {

class Random {
public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  double within(double reach) { return reach * (static_cast<double>(next() >> 11) * 0x1p-52 - 1); }

  void shuffle(std::span<std::size_t> items) {
    for (std::size_t i = items.size(); i > 1; i--) std::swap(items[i - 1], items[next() % i]);
  }

private:
  std::uint64_t state_;
};

} // namespace nodal
