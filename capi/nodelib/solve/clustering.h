// The settings of NODElib's k-means, as kmeans() and the net builders share them.
#pragma once

#include "lib/linalg/matrix.h"

#include <cstdlib>

namespace nodal::nodelib {

inline constexpr auto draw_below = [](size_t limit) -> size_t {
  return static_cast<unsigned>(random()) % static_cast<unsigned>(limit); // a set's size is an unsigned
};

struct Clustering {
  bool online = false;
  double minfrac = 0;
  unsigned maxiters = 0;
  int clusinit = 0;

  // Throws, before it draws anything, if the settings are bad. There is a point for each centre.
  void run(const Matrix &centres, const ConstMatrix &points) const;
};

} // namespace nodal::nodelib
