/* A series that changes after its first use. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  double values[4] = {1, 2, 3, 4};
  SERIES *series = series_create();
  DATASET set = {series, &dsm_series_method};
  unsigned i, intact = 1;

  ulog_threshold = ULOG_FATAL;
  check("empty at first", dataset_size(&set) == 0);
  series_append_pat(series, values, 4);
  check("appended values count", dataset_size(&set) == 3);

  series_reinitiate(series);
  series->x_width = 3;
  check("a new window counts", dataset_size(&set) == 1 && series_get_y(series, 0, 0) == 4);

  series_clear(series);
  check("cleared data is gone", dataset_size(&set) == 0 && !dataset_x(&set, 0));

  series_append_pat(series, values, 4);
  series_reinitiate(series);
  for (i = 0; i < 20000; i++) series_append_pat(series, series_get_x_pat(series, 0), 3);
  for (i = 0; i < 60000; i++) intact &= array_fast_access(series->data, 4 + i, double) == values[i % 3];
  check("a series can append its own pattern", intact);
  series_destroy(series);
  return 0;
}
