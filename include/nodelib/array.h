/* A growable double-ended sequence of elements of one type. See array(3). */
#ifndef __ARRAY_H__
#define __ARRAY_H__

#include <stddef.h>
#include <stdlib.h>

#include "etc/options.h"
#include "etc/version.h"
#include "ulog.h"
#include "xalloc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Private. The macros compile the first three fields into programs, so those never move. */
typedef struct ARRAY {
  char *nodal_first;
  size_t nodal_size;
  size_t nodal_room; /* how many elements fit from nodal_first on */
  size_t nodal_lead; /* how many fit before it */
  size_t nodal_element_size;
} ARRAY;

#define array_create(size, type) nodal_array_create(size, sizeof(type))
#define array_size(a) ((unsigned)(a)->nodal_size)

#define array_first_addr(a, type) NODAL_ARRAY_AS(type, (a)->nodal_first)
#define array_last_addr(a, type) (array_first_addr(a, type) + (a)->nodal_size - 1)
#define array_fast_access(a, index, type) (array_first_addr(a, type)[index])
#define array_access(a, index, type) (*NODAL_ARRAY_AS(type, nodal_array_at(a, (size_t)(index))))

#define array_push(a, elem, type)                                                                                      \
  NODAL_ARRAY_PUT(elem, type,                                                                                          \
                  (a)->nodal_size < (a)->nodal_room ? (void *)(array_first_addr(a, type) + (a)->nodal_size++)          \
                                                    : nodal_array_insert(a, (a)->nodal_size))
#define array_append(a, elem, type) ((void)array_push(a, elem, type))
#define array_prepend(a, elem, type) array_insert_index(a, elem, type, 0)
#define array_insert_index(a, elem, type, index)                                                                       \
  ((void)NODAL_ARRAY_PUT(elem, type, nodal_array_insert(a, (size_t)(index))))

#define array_pop(a, type)                                                                                             \
  NODAL_ARRAY_GET(type, (a)->nodal_size ? (void *)(array_first_addr(a, type) + --(a)->nodal_size)                      \
                                        : nodal_array_remove(a, 0))
#define array_remove_back(a, type) array_pop(a, type)
#define array_remove_front(a, type) array_remove_index(a, type, 0)
#define array_remove_index(a, type, index) NODAL_ARRAY_GET(type, nodal_array_remove(a, (size_t)(index)))
#define array_destroy_front(a) ((void)nodal_array_remove(a, 0))
#define array_destroy_back(a) ((void)nodal_array_remove(a, (a)->nodal_size - 1))
#define array_clear(a) ((void)((a)->nodal_size = 0))
#define array_shrink(a) nodal_array_shrink(a)

/* sz counts elements, which may lie in the same array. */
void array_append_ptr(ARRAY *array, const char *ptr, size_t sz);
void array_prepend_ptr(ARRAY *array, const char *ptr, size_t sz);
void array_destroy_index(ARRAY *a, unsigned index);
void *array_to_pointer(ARRAY *array); /* a copy with a zero byte after it, for xfree */
void array_destroy(ARRAY *a);

/* For the macros. The three that give an element's place give a scratch element after an error. */
ARRAY *nodal_array_create(size_t capacity, size_t element_size);
void *nodal_array_at(ARRAY *a, size_t index);
void *nodal_array_insert(ARRAY *a, size_t index);
void *nodal_array_remove(ARRAY *a, size_t index);
void nodal_array_shrink(ARRAY *a);

/* The element is computed before its place, because it may read or change the same array. */
#define NODAL_ARRAY_PUT(elem, type, place)                                                                             \
  __extension__({                                                                                                      \
    __typeof__(type) nodal_added = (elem);                                                                             \
    *NODAL_ARRAY_AS(type, place) = nodal_added;                                                                        \
  })
#define NODAL_ARRAY_GET(type, place)                                                                                   \
  __extension__({                                                                                                      \
    __typeof__(type) nodal_removed = *NODAL_ARRAY_AS(type, place);                                                     \
    nodal_removed;                                                                                                     \
  })
#define NODAL_ARRAY_AS(type, place) ((__typeof__(type) *)(place))

#ifdef __cplusplus
}
#endif

#endif
