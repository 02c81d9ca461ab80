#include "capi/nodelib/support/blocks.h"

#include "capi/nodelib/support/tracking.h"

#include <nodelib/xalloc.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <new>

namespace nodal::nodelib {
namespace {

struct alignas(XALLOC_MAX_ALIGN) Header {
  size_t size;
};
static_assert(alignof(Header) <= alignof(std::max_align_t), "malloc must align the header");

constinit std::atomic<size_t> live_bytes = 0;

Header *header_of(void *block) { return static_cast<Header *>(block) - 1; }

size_t checked_sum(size_t a, size_t b) {
  size_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum) || sum > PTRDIFF_MAX) throw std::bad_alloc();
  return sum;
}

void *start_block(void *memory, size_t old_bytes, size_t bytes) {
  if (!memory) throw std::bad_alloc();
  live_bytes.fetch_add(bytes - old_bytes, std::memory_order_relaxed);
  return new (memory) Header{bytes} + 1;
}

} // namespace

size_t checked_product(size_t count, size_t size) {
  size_t product = 0;
  if (__builtin_mul_overflow(count, size, &product) || product > PTRDIFF_MAX) throw std::bad_alloc();
  return product;
}

void *allocate_block(size_t bytes, Fill fill) {
  const size_t total = checked_sum(sizeof(Header), bytes);
  return start_block(fill == Fill::zeros ? std::calloc(1, total) : std::malloc(total), 0, bytes);
}

void *resize_block(void *block, size_t bytes, Fill fill) {
  if (!block) return allocate_block(bytes, fill);
  const size_t old_bytes = block_size(block), total = checked_sum(sizeof(Header), bytes);
  void *resized = tracking::move(block, bytes,
                                 [&] { return start_block(std::realloc(header_of(block), total), old_bytes, bytes); });
  if (fill == Fill::zeros && bytes > old_bytes)
    std::memset(static_cast<char *>(resized) + old_bytes, 0, bytes - old_bytes);
  return resized;
}

void release_block(void *block) noexcept {
  if (!block) return;
  tracking::forget(block);
  live_bytes.fetch_sub(block_size(block), std::memory_order_relaxed);
  std::free(header_of(block));
}

size_t block_size(const void *block) noexcept { return block ? (static_cast<const Header *>(block) - 1)->size : 0; }

size_t bytes_in_blocks() noexcept { return live_bytes.load(std::memory_order_relaxed); }

void *allocate_nested(std::span<const size_t> extents, size_t element_size, Fill fill) {
  const auto outer = extents.first(extents.size() - 1);
  size_t pointers = 0, rows = 1;
  for (const size_t extent : outer) pointers = checked_sum(pointers, rows = checked_product(rows, extent));
  const size_t pointer_bytes = checked_product(pointers, sizeof(char *));
  const size_t elements_at = (pointer_bytes + sizeof(Header) - 1) / sizeof(Header) * sizeof(Header);
  const size_t element_bytes = checked_product(checked_product(rows, extents.back()), element_size);
  void *block = allocate_block(checked_sum(elements_at, element_bytes), fill);

  char **level = static_cast<char **>(block);
  size_t count = 1;
  for (size_t depth = 0; depth < outer.size(); depth++) {
    count *= extents[depth];
    const bool innermost = depth + 1 == outer.size();
    char *next = innermost ? static_cast<char *>(block) + elements_at : reinterpret_cast<char *>(level + count);
    const size_t stride = extents[depth + 1] * (innermost ? element_size : sizeof(char *));
    for (size_t i = 0; i < count; i++) *level++ = next + i * stride;
  }
  return block;
}

} // namespace nodal::nodelib
