// The storage of an ARRAY is one buffer, with spare room before and after the elements.
#include "capi/nodelib/support/array_storage.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstring>
#include <new>

namespace nodal::nodelib {
namespace {

constexpr size_t max_size = UINT_MAX; // array_size gives an unsigned

// The scratch element follows this in the same allocation.
struct alignas(XALLOC_MAX_ALIGN) AlignedArray : ARRAY {};

enum class End { front, back };

size_t bytes(const ARRAY &array, size_t count) { return count * array.nodal_element_size; }
char *place(const ARRAY &array, size_t index) { return array.nodal_first + bytes(array, index); }
char *buffer(const ARRAY &array) { return array.nodal_first - bytes(array, array.nodal_lead); }

// Moves the start of the sequence without moving any element.
void move_start(ARRAY &array, ptrdiff_t steps) {
  array.nodal_first += steps * ptrdiff_t(array.nodal_element_size);
  array.nodal_lead += steps;
  array.nodal_room -= steps;
  array.nodal_size -= steps;
}

// Moves the elements within the buffer, so that `lead` places are left before them.
void slide(ARRAY &array, size_t lead) {
  if (lead == array.nodal_lead) return;
  char *first = buffer(array) + bytes(array, lead);
  std::memmove(first, array.nodal_first, bytes(array, array.nodal_size));
  array.nodal_first = first;
  array.nodal_room += array.nodal_lead - lead;
  array.nodal_lead = lead;
}

bool try_set_room(ARRAY &array, size_t room) {
  size_t total = 0;
  if (__builtin_mul_overflow(array.nodal_lead + room, array.nodal_element_size, &total) || total > PTRDIFF_MAX)
    return false;
  char *resized = static_cast<char *>(std::realloc(buffer(array), std::max<size_t>(total, 1)));
  if (!resized) return false;
  array.nodal_first = resized + bytes(array, array.nodal_lead);
  array.nodal_room = room;
  return true;
}

// Leaves spare room in proportion to the size at the end that ran out, and at the other too if it is in use.
// Any mixture of work at the two ends then takes amortised constant time.
void make_room(ARRAY &array, End end, size_t count) {
  const size_t size = array.nodal_size;
  if (count > max_size - size) throw std::bad_alloc();
  if (count <= (end == End::front ? array.nodal_lead : array.nodal_room - size)) return;

  const size_t spare = std::max(count, std::min(size + 4, max_size - size));
  const size_t lead = end == End::front ? spare : std::min(array.nodal_lead, size / 2);
  const size_t room = size + (end == End::back ? spare : std::min(array.nodal_room - size, size / 2));
  if (lead + room > array.nodal_lead + array.nodal_room && !try_set_room(array, lead + room - array.nodal_lead))
    throw std::bad_alloc();
  slide(array, lead);
}

// Adds `count` unset elements at one end.
void extend(ARRAY &array, End end, size_t count) {
  make_room(array, end, count);
  if (end == End::back)
    array.nodal_size += count;
  else
    move_start(array, -ptrdiff_t(count));
  array.nodal_room = std::min(array.nodal_room, max_size); // array_push checks nothing else
}

void add_elements(ARRAY &array, End end, const void *source, size_t count) {
  if (count == 0) return;
  const size_t old_size = array.nodal_size;
  const uintptr_t offset = reinterpret_cast<uintptr_t>(source) - reinterpret_cast<uintptr_t>(array.nodal_first);
  extend(array, end, count);
  if (offset < bytes(array, old_size)) source = place(array, end == End::front ? count : 0) + offset;
  std::memmove(place(array, end == End::front ? 0 : old_size), source, bytes(array, count));
}

} // namespace

void DestroyArray::operator()(ARRAY *array) const noexcept {
  if (array) std::free(buffer(*array));
  std::free(array);
}

OwnedArray create_array(size_t element_size, size_t capacity) {
  void *memory = std::malloc(sizeof(AlignedArray) + element_size);
  if (!memory) throw std::bad_alloc();
  OwnedArray array(new (memory) AlignedArray{{nullptr, 0, 0, 0, element_size}});
  // The capacity is only a hint, so one that cannot be had is no failure.
  if (!try_set_room(*array, std::min(capacity, max_size)) && !try_set_room(*array, 0)) throw std::bad_alloc();
  return array;
}

void append_elements(ARRAY &array, const void *source, size_t count) { add_elements(array, End::back, source, count); }

void prepend_elements(ARRAY &array, const void *source, size_t count) {
  add_elements(array, End::front, source, count);
}

void *insert_element(ARRAY &array, size_t index) {
  const size_t after = array.nodal_size - index;
  if (index < after) {
    extend(array, End::front, 1);
    if (index > 0) std::memmove(place(array, 0), place(array, 1), bytes(array, index));
  } else {
    extend(array, End::back, 1);
    std::memmove(place(array, index + 1), place(array, index), bytes(array, after));
  }
  return place(array, index);
}

void *remove_element(ARRAY &array, size_t index) noexcept {
  const size_t after = array.nodal_size - 1 - index;
  void *removed = place(array, index);
  if (index > 0 && after > 0) removed = std::memcpy(scratch_element(array), removed, bytes(array, 1));
  if (index < after) {
    if (index > 0) std::memmove(place(array, 1), place(array, 0), bytes(array, index));
    move_start(array, 1);
  } else {
    std::memmove(place(array, index), place(array, index + 1), bytes(array, after));
    array.nodal_size--;
  }
  return removed;
}

void shrink_array(ARRAY &array) noexcept {
  slide(array, 0);
  if (!try_set_room(array, array.nodal_size)) array.nodal_room = array.nodal_size;
}

void *scratch_element(ARRAY &array) noexcept {
  return std::memset(reinterpret_cast<char *>(&array) + sizeof(AlignedArray), 0, bytes(array, 1));
}

} // namespace nodal::nodelib
