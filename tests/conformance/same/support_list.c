/* LIST: links, counts and ownership. */
#include <nodelib.h>

#include "probe.h"

static void print_word(void *word) { printf(" %s", (char *)word); }

static void walk(const char *label, LIST *list) {
  LIST_NODE *node;
  printf("%s (%u):", label, list->count);
  list_do_func(list, print_word);
  printf(" | backwards");
  for (node = list->tail; node; node = node->prev) print_word(node->data);
  printf("\n");
}

int main(void) {
  char oak[] = "oak", other_oak[] = "oak";
  LIST *list = list_create();
  LIST_NODE *middle = list_node_create(oak), own = {NULL, NULL, "own"}, *node;

  printf("empty %d %d %d\n", !list->head && !list->tail, !list_remove_head(list), !list_remove_tail(list));
  list_insert_tail(list, middle);
  list_insert_before(list, list_node_create("ash"), middle);
  list_insert_after(list, list_node_create("yew"), middle);
  list_insert_before(list, list_node_create("elm"), middle);
  list_insert_after(list, &own, middle);
  list_insert_head(list, list_node_create("box"));
  list_insert_tail(list, list_node_create(oak));
  walk("built", list);
  printf("search %d %d\n", list_search(list, oak) == middle, !list_search(list, other_oak));

  list_remove_node(list, &own);
  printf("unlinked %d\n", !own.next && !own.prev);
  node = list_remove_head(list);
  printf("head unlinked %d", !node->next && !node->prev);
  printf(" %s\n", (char *)list_node_destroy(node));
  printf("tail %s\n", (char *)list_node_destroy(list_remove_tail(list)));
  node = list->tail;
  list_remove_node(list, node);
  list_insert_head(list, node);
  walk("rotated", list);
  list_destroy_all(list);

  list = list_create();
  list_insert_head(list, &own);
  list_remove_node(list, &own);
  walk("emptied", list);
  list_insert_tail(list, &own);
  list_destroy(list); /* leaves the node alone */
  printf("%s\n", (char *)own.data);
  return 0;
}
