/* The queue, both kinds of subset and the union. */
#include <nodelib.h>

#include "probe.h"

static void dump(const char *label, DATASET *set) {
  unsigned i, j, count = dataset_size(set), nx = dataset_x_size(set), ny = dataset_y_size(set);
  printf("%s: %u patterns of %u and %u\n", label, count, nx, ny);
  for (i = 0; i < count; i++) {
    for (j = 0; j < nx; j++) printf(" %.12g", dataset_x(set, i)[j]);
    printf(" ->");
    for (j = 0; j < ny; j++) printf(" %.12g", dataset_y(set, i)[j]);
    printf("\n");
  }
}

static void add(DSM_FIFO *fifo, double value) {
  double x = value, y = -value;
  dsm_fifo_new_pattern(fifo, &x, &y);
}

int main(void) {
  double cells[14], *held;
  unsigned i, order[3] = {6, 0, 6};
  DSM_FIFO *fifo = dsm_fifo(1, 1, 3);
  DSM_UNION *members = dsm_union();
  DATASET *queue = dataset_create(&dsm_fifo_method, fifo);
  DATASET *table = dataset_create(&dsm_matrix_method, dsm_c_matrix(cells, 1, 1, 7));
  DSM_SUBSET *range = dsm_subset(table, 1, 3, 2);
  DATASET *strided = dataset_create(&dsm_subset_method, range);
  DATASET *picked = dataset_create(&dsm_isubset_method, dsm_isubset(table, order, 3));
  DATASET *all = dataset_create(&dsm_union_method, members);

  ulog_threshold = ULOG_FATAL;
  for (i = 0; i < 14; i++) cells[i] = i;

  dump("strided", strided);
  range->start = 4;
  range->len = 2;
  range->skip = 0;
  dump("stride 0", strided);
  printf("refused %d %d %d\n", !dsm_subset(table, 0, 0, 1), !dsm_subset(table, 1, 3, 3), !dsm_subset(table, 7, 1, 1));

  dump("picked", picked);
  order[2] = 3;
  dump("list edited", picked);
  printf("refused %d %d\n", !dsm_isubset(table, order, 0), !dsm_isubset(table, order, 8));

  printf("no members %u %u\n", dsm_union_count(members), dataset_size(all));
  dsm_union_add(members, picked);
  dsm_union_add(members, queue);
  dsm_union_add(members, strided);
  dump("union with an empty queue", all);

  add(fifo, 100);
  add(fifo, 200);
  held = dataset_x(queue, 0);
  dump("part full", queue);
  add(fifo, 300);
  add(fifo, 400);
  printf("capacity %u used %u widths %u %u held %g\n", fifo->sz, fifo->used, fifo->xsz, fifo->ysz, *held);
  dump("union after the queue filled", all);
  printf("past the end %d %d\n", !dataset_x(all, 8), !dataset_y(all, 8));

  dsm_union_remove(members, 0);
  dsm_union_remove(members, 2); /* no such member */
  printf("members %u %d %d\n", dsm_union_count(members), dsm_union_elem(members, 0) == queue,
         dsm_union_elem(members, 1) == strided);
  dump("first member removed", all);

  dsm_destroy_union(dataset_destroy(all));
  dsm_destroy_isubset(dataset_destroy(picked));
  dsm_destroy_subset(dataset_destroy(strided));
  dsm_destroy_matrix(dataset_destroy(table));
  dsm_destroy_fifo(dataset_destroy(queue));
  return 0;
}
