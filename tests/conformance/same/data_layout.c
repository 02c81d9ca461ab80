/* Sizes and offsets of the public data structs (LP64), and the defaults of a series. */
#include <nodelib.h>

#include "probe.h"

#define SIZE(type) printf("sizeof %s %zu\n", #type, sizeof(type))
#define FIELD(type, name)                                                                                              \
  printf("%s.%s at %zu size %zu\n", #type, #name, offsetof(struct type, name), sizeof(((type *)0)->name))

int main(void) {
  SERIES *series = series_create();
  DSM_UNION *members = dsm_union();
  ARRAY *same_type = members;

  SIZE(DATASET);
  FIELD(DATASET, instance);
  FIELD(DATASET, method);

  SIZE(DATASET_METHOD);
  FIELD(DATASET_METHOD, size);
  FIELD(DATASET_METHOD, x_size);
  FIELD(DATASET_METHOD, y_size);
  FIELD(DATASET_METHOD, x);
  FIELD(DATASET_METHOD, y);

  SIZE(DSM_MATRIX);
  FIELD(DSM_MATRIX, x);
  FIELD(DSM_MATRIX, y);
  FIELD(DSM_MATRIX, xcols);
  FIELD(DSM_MATRIX, ycols);
  FIELD(DSM_MATRIX, rows);

  SIZE(DSM_DBLPTR);
  FIELD(DSM_DBLPTR, x);
  FIELD(DSM_DBLPTR, y);
  FIELD(DSM_DBLPTR, xcols);
  FIELD(DSM_DBLPTR, ycols);
  FIELD(DSM_DBLPTR, rows);

  SIZE(DSM_SUBSET);
  FIELD(DSM_SUBSET, dset);
  FIELD(DSM_SUBSET, start);
  FIELD(DSM_SUBSET, len);
  FIELD(DSM_SUBSET, skip);

  SIZE(DSM_ISUBSET);
  FIELD(DSM_ISUBSET, dset);
  FIELD(DSM_ISUBSET, index);
  FIELD(DSM_ISUBSET, len);

  /* These three have private parts, so their sizes are free. */
  FIELD(DSM_FIFO, xsz);
  FIELD(DSM_FIFO, ysz);
  FIELD(DSM_FIFO, sz);
  FIELD(DSM_FIFO, used);

  FIELD(DSM_FILE, x_width);
  FIELD(DSM_FILE, y_width);
  FIELD(DSM_FILE, x_read_width);
  FIELD(DSM_FILE, y_read_width);
  FIELD(DSM_FILE, offset);
  FIELD(DSM_FILE, step);
  FIELD(DSM_FILE, skip);
  FIELD(DSM_FILE, convert_x);
  FIELD(DSM_FILE, convert_y);
  FIELD(DSM_FILE, obj);
  FIELD(DSM_FILE, type);

  FIELD(SERIES, x_width);
  FIELD(SERIES, x_delta);
  FIELD(SERIES, y_width);
  FIELD(SERIES, y_delta);
  FIELD(SERIES, offset);
  FIELD(SERIES, step);
  FIELD(SERIES, data);
  FIELD(SERIES, var_x_deltas);
  FIELD(SERIES, var_y_deltas);

  printf("element types %d %d %d %d %d %d %d %d %d %d %d\n", SL_NULL, SL_U_CHAR, SL_S_CHAR, SL_U_SHORT, SL_S_SHORT,
         SL_U_INT, SL_S_INT, SL_U_LONG, SL_S_LONG, SL_FLOAT, SL_DOUBLE);
  printf("series defaults %u %u %u %u %d %d lists %d %d values %u\n", series->x_width, series->x_delta, series->y_width,
         series->y_delta, series->offset, series->step, series->var_x_deltas != NULL, series->var_y_deltas != NULL,
         array_size(series->data));
  printf("a union is an array of %u\n", array_size(same_type));
  printf("file accessors %d %d\n", dsm_file_method.x == dsm_file_x, dsm_file_method.y == dsm_file_y);

  dsm_destroy_union(members);
  series_destroy(series);
  return 0;
}
