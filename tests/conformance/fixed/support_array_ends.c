/* An ARRAY holds the right elements after work at its front. */
#include <nodelib.h>

#include "probe.h"

/* digits has one character an element. */
static int holds(ARRAY *a, const char *digits) {
  unsigned i;
  for (i = 0; digits[i]; i++)
    if (i >= array_size(a) || array_fast_access(a, i, int) != digits[i] - '0') return 0;
  return i == array_size(a);
}

static ARRAY *renewed(ARRAY *a, unsigned capacity) {
  array_destroy(a);
  return array_create(capacity, int);
}

int main(void) {
  int i, block[3] = {1, 2, 3};
  ARRAY *a = array_create(64, int);

  ulog_threshold = ULOG_FATAL;
  array_append(a, 4, int);
  array_prepend_ptr(a, (char *)block, 3);
  check("a block at the front", holds(a, "1234"));

  a = renewed(a, 64);
  array_append(a, 6, int);
  array_insert_index(a, 5, int, 0);
  check("insertion at 0", holds(a, "56"));

  a = renewed(a, 8);
  array_prepend(a, 8, int);
  array_prepend(a, 7, int);
  check("the back after prepends", array_remove_back(a, int) == 8);
  array_append(a, 9, int);
  array_shrink(a);
  check("shrinking keeps everything", holds(a, "79"));

  a = renewed(a, 8);
  for (i = 1; i <= 3; i++) array_append(a, i, int);
  array_destroy_front(a);
  array_push(a, 4, int);
  check("push and pop mix with the rest", holds(a, "234") && array_pop(a, int) == 4);

  a = renewed(a, 4);
  for (i = 0; i < 4; i++) array_append(a, i, int);
  array_destroy_front(a);
  array_insert_index(a, 9, int, 1);
  check("insertion in the middle", holds(a, "1923"));

  a = renewed(a, 0);
  array_append(a, 1, int);
  check("capacity 0", array_pop(a, int) == 1);
  array_pop(a, int);
  array_shrink(a);
  array_prepend(a, 2, int);
  check("popped and shrunk when empty", holds(a, "2"));
  array_destroy(a);
  return 0;
}
