// The records of where tracked blocks were allocated. They follow a block through untracked calls too.
#pragma once

#include "lib/base/function_ref.h"

#include <cstddef>
#include <string>

namespace nodal::nodelib::tracking {

struct Site {
  const char *file;
  int line;
};

// Each counts one tracked call. The last two do nothing, and give false, for a block that has no record.
void note_allocation(const void *block, size_t bytes, Site site);
bool note_resize(const void *block, Site site) noexcept;
bool note_release(const void *block) noexcept;

// Keeps a block's record, if it has one, in step with the block. `reallocate` gives the new address.
void *move(const void *block, size_t bytes, FunctionRef<void *()> reallocate);
void forget(const void *block) noexcept;

void forget_all() noexcept;
std::string summary();

} // namespace nodal::nodelib::tracking
