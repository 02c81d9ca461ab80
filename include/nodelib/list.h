/* A doubly linked list of nodes that the program supplies. See list_create(3). */
#ifndef __LIST_H__
#define __LIST_H__

#include <stdio.h>

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct LIST_NODE {
  struct LIST_NODE *next, *prev;
  void *data;
} LIST_NODE;

typedef struct LIST {
  LIST_NODE *head, *tail;
  unsigned count;
} LIST;

LIST *list_create(void);
void list_destroy(LIST *list);
void list_destroy_all(LIST *list); /* with its nodes, but not their data */
LIST_NODE *list_node_create(void *data);
void *list_node_destroy(LIST_NODE *node);

void list_insert_head(LIST *list, LIST_NODE *node);
void list_insert_tail(LIST *list, LIST_NODE *node);
void list_insert_before(LIST *list, LIST_NODE *node, LIST_NODE *refnode);
void list_insert_after(LIST *list, LIST_NODE *node, LIST_NODE *refnode);
LIST_NODE *list_remove_head(LIST *list);
LIST_NODE *list_remove_tail(LIST *list);
void list_remove_node(LIST *list, LIST_NODE *node);

void list_do_func(LIST *list, void (*func)(void *data));
LIST_NODE *list_search(LIST *list, void *data);

#ifdef __cplusplus
}
#endif

#endif
