/* Positions beyond 32 bits. The file is sparse, so it takes almost no disk space. */
#include <nodelib.h>

#include "probe.h"

#define STEP (1u << 20)
#define LAST 4100u

int main(void) {
  double last[2] = {1.5, -2.5}, *x, *y;
  FILE *out = fopen("large.bin", "wb");
  DSM_FILE *file;
  DATASET set = {NULL, &dsm_file_method};
  DSM_SUBSET *wrapped;

  ulog_threshold = ULOG_FATAL;
  fseek(out, (long)STEP * LAST, SEEK_SET);
  fwrite(last, sizeof last, 1, out);
  fclose(out);

  set.instance = file = dsm_file("large.bin");
  file->x_read_width = file->y_read_width = sizeof(double);
  file->offset = 0;
  file->step = STEP;
  file->type = SL_DOUBLE;
  dsm_file_initiate(file);
  check("every pattern is counted", dataset_size(&set) == LAST + 1);
  x = dataset_x(&set, LAST);
  y = dataset_y(&set, LAST);
  check("a pattern beyond 4 GiB is read", x && y && *x == 1.5 && *y == -2.5);

  wrapped = dsm_subset(&set, 0, 3, 1u << 31);
  check("a subset whose end wraps round is refused", !wrapped);
  if (wrapped) dsm_destroy_subset(wrapped);

  file->step = 1;
  check("too many patterns to count", dsm_file_initiate(file) != 0 && dataset_size(&set) == 0);
  dsm_destroy_file(file);
  return 0;
}
