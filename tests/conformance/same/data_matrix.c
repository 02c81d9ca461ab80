/* The four matrix forms: addressing, borrowing, live fields and the copy functions. */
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

int main(void) {
  double cells[12], targets[6] = {-1, -2, -3, -4, -5, -6}, room[3] = {0, 0, 99}, *copy;
  double *rows[3], *target_rows[3];
  DSM_MATRIX *matrix = dsm_c_matrix(cells, 2, 1, 4);
  DATASET *set = dataset_create(&dsm_matrix_method, matrix);
  unsigned i;

  for (i = 0; i < 12; i++) cells[i] = i + 0.5; /* filled after construction */
  dump("one matrix", set);
  printf("fields %d %d %d\n", set->instance == matrix, set->method == &dsm_matrix_method, matrix->y == NULL);
  printf("in place %d %d\n", dataset_x(set, 2) == cells + 6, dataset_y(set, 2) == cells + 8);
  printf("through the method %u\n", dsm_matrix_method.size(matrix));

  printf("copy returns dst %d\n", dataset_x_copy(set, 3, room) == room);
  show_all("room", room, 3);
  copy = dataset_y_copy(set, 1, NULL);
  cells[5] = 77;
  show_all("allocated copy", copy, 1);
  deallocate_array(copy);

  matrix->xcols = 4;
  matrix->ycols = 2;
  matrix->rows = 2;
  dump("fields changed", set);
  printf("destroy returns x %d\n", dsm_destroy_matrix(dataset_destroy(set)) == cells);

  set = dataset_create(&dsm_matrix_method, dsm_c_matrices(cells, targets, 3, 2, 3));
  dump("two matrices", set);
  dsm_destroy_matrix(dataset_destroy(set));

  set = dataset_create(&dsm_matrix_method, dsm_c_matrices(cells, NULL, 1, 2, 2));
  dump("second matrix NULL", set);
  dsm_destroy_matrix(dataset_destroy(set));

  set = dataset_create(&dsm_matrix_method, dsm_c_matrix(cells, 5, 0, 2));
  dump("no targets", set);
  dsm_destroy_matrix(dataset_destroy(set));

  for (i = 0; i < 3; i++) {
    rows[i] = cells + 4 * (2 - i);
    target_rows[i] = targets + i;
  }
  set = dataset_create(&dsm_dblptr_method, dsm_c_dblptr(rows, 3, 1, 3));
  dump("row pointers", set);
  rows[0] = cells + 1;
  printf("rows are borrowed %d\n", dataset_y(set, 0) == cells + 4);
  printf("destroy returns x %d\n", dsm_destroy_dblptr(dataset_destroy(set)) == rows);

  set = dataset_create(&dsm_dblptr_method, dsm_c_dblptrs(rows, target_rows, 2, 3, 3));
  dump("two sets of rows", set);
  dsm_destroy_dblptr(dataset_destroy(set));
  return 0;
}
