/* ARRAY as a stack, a queue and a string builder, and the forms that its macros take. */
#include <nodelib.h>

#include "probe.h"

typedef struct {
  char tag;
  double weight;
} ITEM;

static void list(const char *label, ARRAY *a) {
  unsigned i;
  int *copy = array_to_pointer(a), same = 1;
  printf("%s (%u):", label, array_size(a));
  for (i = 0; i < array_size(a); i++) {
    printf(" %d", array_fast_access(a, i, int));
    same &= copy[i] == array_fast_access(a, i, int);
  }
  printf(", copy agrees %d\n", same);
  xfree(copy);
}

int main(void) {
  ARRAY *a = array_create(3, int), *text = array_create(2, char), *items = array_create(1, ITEM);
  int i, next = 0, block[4] = {70, 71, 72, 73};
  ITEM item = {'a', 1.5};
  double fraction = 2.75;
  char *string;

  ulog_threshold = ULOG_FATAL;
  list("new", a);
  for (i = 0; i < 9; i++) array_push(a, next++, int);
  printf("push yields %d\n", array_push(a, fraction, int));
  printf("pop yields %d\n", array_pop(a, int));
  printf("contiguous %d\n", array_last_addr(a, int) == array_first_addr(a, int) + 8);
  array_fast_access(a, 2, int) = 20;
  array_fast_access(a, 3, int) += 30;
  array_insert_index(a, 99, int, 6);
  array_insert_index(a, 98, int, 10);
  array_insert_index(a, 97, int, 12); /* beyond the end */
  array_shrink(a);
  list("stack", a);

  array_clear(a);
  for (i = 0; i < 14; i++)
    if (i % 3)
      array_append(a, i, int);
    else
      array_prepend(a, -i, int);
  list("both ends", a);
  printf("front %d\n", array_remove_front(a, int));
  printf("back %d\n", array_remove_back(a, int));
  printf("index 5 %d\n", array_remove_index(a, int, 5));
  array_destroy_front(a);
  array_destroy_back(a);
  array_destroy_index(a, 1);
  array_destroy_index(a, 50); /* no such element */
  array_append_ptr(a, (char *)block, 4);
  list("thinned", a);
  printf("checked %d, ends %d %d\n", array_access(a, 3, int), *array_first_addr(a, int), *array_last_addr(a, int));

  for (i = 0; i < 1000; i++) {
    array_append(a, i, int);
    array_remove_front(a, int);
  }
  list("queue", a);
  array_clear(a);
  array_destroy_front(a); /* already empty */
  list("emptied", a);

  array_append_ptr(text, "del", 3);
  array_prepend(text, 'o', char);
  array_prepend(text, 'm', char);
  string = array_to_pointer(text);
  printf("string [%s]\n", string);
  xfree(string);

  array_append(items, item, ITEM);
  item.tag = 'b';
  array_prepend(items, item, ITEM);
  array_fast_access(items, 1, ITEM).weight = 4;
  item = array_remove_back(items, ITEM);
  printf("struct %c %g, left %c\n", item.tag, item.weight, array_first_addr(items, ITEM)->tag);

  array_destroy(items);
  array_destroy(text);
  array_destroy(a);
  return 0;
}
