// The exported allocator, plain and tracked, and arrays of several dimensions.
#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/messages.h"
#include "capi/nodelib/support/tracking.h"

#include <nodelib/misc.h>

#include <cstring>

int xalloc_fail_on_null = 1;

using namespace nodal::nodelib;

namespace {

// A program that has asked for NULL checks for it, and needs no message.
template <class Body> void *block_or_null(const char *function, const Body &body) {
  try {
    return body();
  } catch (const std::bad_alloc &) {
    if (xalloc_fail_on_null) report(Level::fatal, function, "out of memory");
    return nullptr;
  }
}

void *resize(const char *function, void *block, size_t count, size_t size, Fill fill) {
  if (block && (count == 0 || size == 0)) {
    release_block(block);
    return nullptr;
  }
  return block_or_null(function, [&] { return resize_block(block, checked_product(count, size), fill); });
}

void *untracked_pointer(const char *function, tracking::Site site, void *pointer) {
  send(site.file, site.line, ULOG_INFO, "%s:%d: %s: %p is not a tracked block\n", site.file, site.line, function,
       pointer);
  return nullptr;
}

void *tracked_resize(const char *function, tracking::Site site, void *block, size_t count, size_t size, Fill fill) {
  if (block) {
    if (!tracking::note_resize(block, site)) return untracked_pointer(function, site, block);
    return resize(function, block, count, size, fill);
  }
  return block_or_null(function, [&] {
    std::unique_ptr<void, ReleaseBlock> fresh(allocate_block(checked_product(count, size), fill));
    tracking::note_allocation(fresh.get(), count * size, site);
    return fresh.release();
  });
}

} // namespace

void *xmalloc(size_t sz) { return resize("xmalloc", nullptr, 1, sz, Fill::none); }
void *xcalloc(size_t num, size_t sz) { return resize(__func__, nullptr, num, sz, Fill::zeros); }
void *xrealloc(void *ptr, size_t sz) { return resize(__func__, ptr, 1, sz, Fill::none); }
void *xrecalloc(void *ptr, size_t num, size_t sz) { return resize(__func__, ptr, num, sz, Fill::zeros); }
void xfree(void *ptr) { release_block(ptr); }
void xcfree(void *ptr) { release_block(ptr); }
size_t xmemsize(void *ptr) { return block_size(ptr); }
size_t xmemused(void) { return bytes_in_blocks(); }

char *xstrdup(const char *str) {
  if (!str) return nullptr;
  const size_t bytes = std::strlen(str) + 1;
  return static_cast<char *>(block_or_null(__func__, [&] { return std::memcpy(allocate_block(bytes), str, bytes); }));
}

void *nodal_tracked_xrealloc(const char *file, int line, void *ptr, size_t sz) {
  return tracked_resize(ptr ? "xrealloc" : "xmalloc", {file, line}, ptr, 1, sz, Fill::none);
}

void *nodal_tracked_xrecalloc(const char *file, int line, void *ptr, size_t num, size_t sz) {
  return tracked_resize(ptr ? "xrecalloc" : "xcalloc", {file, line}, ptr, num, sz, Fill::zeros);
}

void nodal_tracked_xfree(const char *file, int line, void *ptr) {
  if (!ptr || tracking::note_release(ptr))
    release_block(ptr);
  else
    untracked_pointer("xfree", {file, line}, ptr);
}

void xalloc_report(void) {
  guarded(__func__, [] { print(Level::info, tracking::summary().c_str()); });
}

void xalloc_shutdown(void) { tracking::forget_all(); }

void *allocate_array(size_t dim, size_t elemsz, ...) {
  size_t extents[64];
  if (dim == 0 || dim > std::size(extents)) {
    report(Level::error, __func__, "an array has from 1 to 64 dimensions");
    return nullptr;
  }
  bool negative = false;
  va_list arguments;
  va_start(arguments, elemsz);
  for (size_t i = 0; i < dim; i++) {
    const int extent = va_arg(arguments, int);
    negative |= extent < 0;
    extents[i] = extent;
  }
  va_end(arguments);
  if (negative) {
    report(Level::error, __func__, "an extent is negative");
    return nullptr;
  }
  return block_or_null(__func__, [&] { return allocate_nested({extents, dim}, elemsz, Fill::none); });
}

void deallocate_array(void *ptr) { release_block(ptr); }
