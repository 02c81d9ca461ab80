// ARRAY for the library's own use. Its elements are always contiguous, whatever a program has done to it.
// Lack of memory, or a size past UINT_MAX, throws std::bad_alloc and changes nothing. Indices are not checked.
#pragma once

#include <nodelib/array.h>

#include <memory>
#include <span>

namespace nodal::nodelib {

struct DestroyArray {
  void operator()(ARRAY *array) const noexcept; // accepts null
};
using OwnedArray = std::unique_ptr<ARRAY, DestroyArray>;

OwnedArray create_array(size_t element_size, size_t capacity = 0);

// `source` may lie in the same array.
void append_elements(ARRAY &array, const void *source, size_t count);
void prepend_elements(ARRAY &array, const void *source, size_t count);

// Gives the place of the new element, for the caller to fill.
void *insert_element(ARRAY &array, size_t index);
// Gives a copy of the removed element, which lasts until the array is next used.
void *remove_element(ARRAY &array, size_t index) noexcept;
void shrink_array(ARRAY &array) noexcept;
// A zeroed element outside the sequence.
void *scratch_element(ARRAY &array) noexcept;

// Valid until the array next changes. The macros array_size and array_clear may be used too: they call nothing.
template <class Element> std::span<Element> elements_of(const ARRAY &array) noexcept {
  return {reinterpret_cast<Element *>(array.nodal_first), array.nodal_size};
}

template <class Element> void append_element(ARRAY &array, Element element) {
  if (array.nodal_size < array.nodal_room)
    reinterpret_cast<Element *>(array.nodal_first)[array.nodal_size++] = element;
  else
    *static_cast<Element *>(insert_element(array, array.nodal_size)) = element;
}

} // namespace nodal::nodelib
