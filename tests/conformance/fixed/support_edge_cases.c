/* Edge cases of the small modules. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static unsigned long numify(const void *word, void *obj) {
  (void)obj;
  return hash_string_numify((char *)word);
}
static int compare(const void *a, const void *b, void *obj) {
  (void)obj;
  return strcmp(a, b);
}

int main(void) {
  LIST_NODE a = {NULL, NULL, NULL}, b = a, c = a;
  LIST *list = list_create();
  HASH *hash = hash_create(0, numify, compare, NULL);

  check("the version", strcmp(NODELIB_VERSION, "1.31.2") == 0);
  check("a name in the root folder", strcmp(simple_basename("/a"), "a") == 0);

  list_insert_before(list, &b, NULL);
  list_insert_before(list, &c, NULL);
  list_insert_after(list, &a, NULL);
  check("insertion next to NULL",
        list->count == 3 && list->head == &a && a.next == &b && c.prev == &b && list->tail == &c);
  list_destroy(list);

  check("searching a table of size 0", !hash_search(hash, "word"));
  hash_insert(hash, "word");
  check("filling a table of size 0", hash_search(hash, "word") && hash->used == 1);
  hash_destroy(hash);
  return 0;
}
