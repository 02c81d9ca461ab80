/* A request outside a data set gives NULL, never another pattern or stray memory. */
#include <nodelib.h>

#include "probe.h"

static int ends_at(DATASET *set, unsigned size) {
  return dataset_size(set) == size && !dataset_x(set, size) && !dataset_y(set, size);
}

int main(void) {
  double cells[12] = {0}, *rows[3] = {cells, cells + 3, cells + 6}, room[2] = {7, 7};
  unsigned order[3] = {1, 5, 0};
  DSM_MATRIX wide_matrix = {cells, NULL, 2, 1, 3}, narrow_matrix = {cells, NULL, 1, 1, 2};
  DSM_DBLPTR row_matrix = {rows, NULL, 2, 1, 2};
  DATASET wide = {&wide_matrix, &dsm_matrix_method}, narrow = {&narrow_matrix, &dsm_matrix_method};
  DATASET by_rows = {&row_matrix, &dsm_dblptr_method};
  DATASET range = {dsm_subset(&wide, 0, 2, 1), &dsm_subset_method};
  DATASET picked = {dsm_isubset(&wide, order, 2), &dsm_isubset_method};
  DATASET queue = {dsm_fifo(2, 1, 4), &dsm_fifo_method}, no_room = {dsm_fifo(2, 1, 0), &dsm_fifo_method};
  DATASET all = {dsm_union(), &dsm_union_method};

  ulog_threshold = ULOG_FATAL;
  check("matrix", ends_at(&wide, 3));
  check("row pointers", ends_at(&by_rows, 2));
  check("subset", ends_at(&range, 2));
  check("index subset", ends_at(&picked, 2));
  check("an index list that points outside its parent", !dataset_x(&picked, 1));
  dsm_fifo_new_pattern(queue.instance, cells, cells);
  check("queue", ends_at(&queue, 1));

  dsm_union_add(all.instance, &wide);
  dsm_union_add(all.instance, &narrow);
  check("a union member that does not exist", !dsm_union_elem(all.instance, 8));
  check("a union member that is too narrow", !dataset_x(&all, 3) && dataset_y(&all, 3));
  dsm_union_remove(all.instance, 1);
  dsm_union_remove(all.instance, 0);
  check("an empty union has no width", dataset_x_size(&all) == 0 && dataset_y_size(&all) == 0);
  check("copying a missing pattern", !dataset_x_copy(&all, 0, room) && !dataset_y_copy(&all, 0, NULL) && room[0] == 7);

  dsm_fifo_new_pattern(no_room.instance, cells, cells);
  check("a queue of capacity 0", ends_at(&no_room, 0));

  dsm_destroy_union(all.instance);
  dsm_destroy_fifo(no_room.instance);
  dsm_destroy_fifo(queue.instance);
  dsm_destroy_isubset(picked.instance);
  dsm_destroy_subset(range.instance);
  return 0;
}
