/* A set of borrowed pointers, found by hashing. See hash_create(3). */
#ifndef __HASH_H__
#define __HASH_H__

#include <stdio.h>

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Tables come from hash_create, and have a private part after this one. */
typedef struct HASH {
  unsigned long used; /* the number of elements; read only */
} HASH;

/* Private. Programs hold a pointer to one while they iterate. */
typedef struct HASH_NODE {
  void *nodal_element;
  unsigned long nodal_code;
} HASH_NODE;

/* compare gives 0 for equal elements, and numify must give them equal numbers. */
HASH *hash_create(unsigned sz, unsigned long (*numify)(const void *a, void *obj),
                  int (*compare)(const void *a, const void *b, void *obj), void *obj);
void hash_insert(HASH *hash, void *elem);
void *hash_search(HASH *hash, void *elem);
void *hash_delete(HASH *hash, void *elem);
void *hash_iterate(HASH *hash, int *index, HASH_NODE **node); /* start with 0 and NULL */
void hash_do_func(HASH *hash, void (*func)(void *elem));
void hash_clear(HASH *hash);
void hash_destroy(HASH *hash);
unsigned long hash_string_numify(const char *str);

#ifdef __cplusplus
}
#endif

#endif
