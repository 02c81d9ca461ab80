// The largest net that is accepted, far above real use. Anything larger is refused before it is allocated.
#pragma once

#include <cstddef>

namespace nodal {

inline constexpr size_t max_slabs = size_t{1} << 16; // and so layers; also the items in one link's format
inline constexpr size_t max_nodes = size_t{1} << 20;
inline constexpr size_t max_links = size_t{1} << 16;
inline constexpr size_t max_weights = size_t{1} << 28;

} // namespace nodal
