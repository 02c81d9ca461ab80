// The built-in ways to connect nodes.
#pragma once

#include "lib/net/kernel.h"

namespace nodal {

// What destination node i receives from the source x. The weights lie in the order A, u, v, a, each row-major.
enum class LinkType {
  linear,     // u_i·x + a_i
  diagonal,   // u_i·x + v_i·x² + a_i
  quadratic,  // xᵀ A_i x + u_i·x + a_i
  euclidean,  // |x - u_i|² / (2 a_i²)
  scalar,     // a_i x_i
  copy,       // x_i
  detached,   // x_i, but no derivative flows back
  complement, // 1 - x_i
  normalised, // x_i / sum(x)
  product,    // x_i x2_i
};

const Kernel &link_kernel(LinkType type);
size_t weight_count(LinkType type, size_t inputs, size_t outputs);

} // namespace nodal
