// LIST, whose links are public. Lists and nodes are blocks, so a program may mix in nodes from xmalloc.
#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/messages.h"

#include <nodelib/list.h>

using namespace nodal::nodelib;

namespace {

template <class Struct> Struct *create(const char *function, const Struct &value) {
  return allocating<Struct *>(function, nullptr, [&] { return new (allocate_block(sizeof value)) Struct(value); });
}

// A null neighbour stands for that end of the list.
void join(LIST &list, LIST_NODE *left, LIST_NODE *right) {
  (left ? left->next : list.head) = right;
  (right ? right->prev : list.tail) = left;
}

void link_between(LIST &list, LIST_NODE *left, LIST_NODE *node, LIST_NODE *right) {
  if (!node) return report(Level::error, "list_insert", "the node is NULL");
  join(list, left, node);
  join(list, node, right);
  list.count++;
}

LIST_NODE *unlink_node(LIST &list, LIST_NODE *node) {
  if (!node) return nullptr;
  join(list, node->prev, node->next);
  node->prev = node->next = nullptr;
  list.count--;
  return node;
}

} // namespace

LIST *list_create(void) { return create(__func__, LIST{}); }

void list_destroy(LIST *list) { release_block(list); }

void list_destroy_all(LIST *list) {
  while (list && list->head) release_block(unlink_node(*list, list->head));
  release_block(list);
}

LIST_NODE *list_node_create(void *data) { return create(__func__, LIST_NODE{nullptr, nullptr, data}); }

void *list_node_destroy(LIST_NODE *node) {
  void *data = node ? node->data : nullptr;
  release_block(node);
  return data;
}

void list_insert_head(LIST *list, LIST_NODE *node) { link_between(*list, nullptr, node, list->head); }

void list_insert_tail(LIST *list, LIST_NODE *node) { link_between(*list, list->tail, node, nullptr); }

void list_insert_before(LIST *list, LIST_NODE *node, LIST_NODE *refnode) {
  link_between(*list, refnode ? refnode->prev : list->tail, node, refnode);
}

void list_insert_after(LIST *list, LIST_NODE *node, LIST_NODE *refnode) {
  link_between(*list, refnode, node, refnode ? refnode->next : list->head);
}

LIST_NODE *list_remove_head(LIST *list) { return unlink_node(*list, list->head); }

LIST_NODE *list_remove_tail(LIST *list) { return unlink_node(*list, list->tail); }

void list_remove_node(LIST *list, LIST_NODE *node) {
  if (!list->head) return report(Level::error, __func__, "the list is empty");
  unlink_node(*list, node);
}

void list_do_func(LIST *list, void (*func)(void *data)) {
  for (LIST_NODE *node = list->head, *next = nullptr; node; node = next) {
    next = node->next; // the node may be part of the data that func frees
    func(node->data);
  }
}

LIST_NODE *list_search(LIST *list, void *data) {
  LIST_NODE *node = list->head;
  while (node && node->data != data) node = node->next;
  return node;
}
