/* Window arithmetic, on the stream 0, 1, ..., 19. */
#include <nodelib.h>

#include "probe.h"

static SERIES *ramp(unsigned x_width, unsigned y_width, int offset, int step) {
  SERIES *series = series_create();
  int i;
  for (i = 0; i < 20; i++) series_append_val(series, i);
  series->x_width = x_width;
  series->y_width = y_width;
  series->offset = offset;
  series->step = step;
  return series;
}

int main(void) {
  unsigned lags[2] = {2, 5}, unsorted[2] = {5, 2};
  SERIES *series;
  double *v;

  ulog_threshold = ULOG_FATAL;
  series = ramp(2, 3, 1, 1);
  series->y_delta = 4;
  v = series_get_y_pat(series, 1);
  check("y_delta counts when x_delta is 1", v[0] == 3 && v[1] == 7 && v[2] == 11);
  series_destroy(series);

  series = ramp(3, 3, 1, 1);
  series->var_x_deltas = series->var_y_deltas = lags;
  series_reinitiate(series);
  series_set_x(series, 2, 1, -1);
  series_set_y(series, 2, 2, -2);
  check("set_x with lags writes what get_x reads", series_get_x(series, 2, 1) == -1);
  check("set_y with lags writes what get_y reads", series_get_y(series, 2, 2) == -2);
  series_destroy(series);

  series = ramp(5, 1, -2, 1);
  check("a target inside the inputs", series_get_pat_size(series) == 5 && series_get_num_pat(series) == 16);
  series_destroy(series);

  series = ramp(2, 4, -3, 1);
  check("a target before the inputs is invalid", series_get_num_pat(series) == 0);
  series_destroy(series);

  series = ramp(3, 1, 1, 1);
  series->var_x_deltas = unsorted;
  series_reinitiate(series);
  v = series_get_x_pat(series, 0);
  check("unsorted lags", series_get_num_pat(series) == 14 && v[0] == 5 && v[1] == 0 && v[2] == 3);

  series->x_width = 1;
  series_reinitiate(series);
  check("a lag list is unused at width 1", series_get_num_pat(series) == 19 && series_get_x(series, 4, 0) == 4);
  series_destroy(series);

  series = ramp(1, 1, 1, 0);
  check("step 0 is invalid", series_get_num_pat(series) == 0);
  series_destroy(series);
  return 0;
}
