// The exported side of ARRAY: checks indices, and reports what fails.
#include "capi/nodelib/support/array_storage.h"
#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/messages.h"

#include <cstring>

using namespace nodal::nodelib;

namespace {

[[gnu::cold]] void *bad_index(const char *function, ARRAY &array, size_t index) {
  send(__FILE__, __LINE__, ULOG_ERROR, "%s: index %lld is outside an array of %zu elements", function,
       static_cast<long long>(index), array.nodal_size);
  return scratch_element(array);
}

void *checked_remove(const char *function, ARRAY &array, size_t index) {
  return index < array.nodal_size ? remove_element(array, index) : bad_index(function, array, index);
}

} // namespace

ARRAY *nodal_array_create(size_t capacity, size_t element_size) {
  return allocating<ARRAY *>("array_create", nullptr, [&] { return create_array(element_size, capacity).release(); });
}

void *nodal_array_at(ARRAY *a, size_t index) {
  if (index >= a->nodal_size) return bad_index("array_access", *a, index);
  return a->nodal_first + index * a->nodal_element_size;
}

void *nodal_array_insert(ARRAY *a, size_t index) {
  if (index > a->nodal_size) return bad_index("array_insert_index", *a, index);
  void *place = allocating<void *>("array_insert_index", nullptr, [&] { return insert_element(*a, index); });
  return place ? place : scratch_element(*a);
}

void *nodal_array_remove(ARRAY *a, size_t index) { return checked_remove("array_remove_index", *a, index); }

void nodal_array_shrink(ARRAY *a) { shrink_array(*a); }

void array_append_ptr(ARRAY *array, const char *ptr, size_t sz) {
  allocating(__func__, [&] { append_elements(*array, ptr, sz); });
}

void array_prepend_ptr(ARRAY *array, const char *ptr, size_t sz) {
  allocating(__func__, [&] { prepend_elements(*array, ptr, sz); });
}

void array_destroy_index(ARRAY *a, unsigned index) { checked_remove(__func__, *a, index); }

void *array_to_pointer(ARRAY *array) {
  return allocating<void *>(__func__, nullptr, [&] {
    const size_t bytes = array->nodal_size * array->nodal_element_size;
    char *copy = static_cast<char *>(allocate_block(bytes + 1));
    std::memcpy(copy, array->nodal_first, bytes);
    copy[bytes] = 0;
    return copy;
  });
}

void array_destroy(ARRAY *a) { DestroyArray()(a); }
