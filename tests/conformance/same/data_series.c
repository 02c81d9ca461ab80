/* Window arithmetic on the stream 0, 1, 2, ..., so that each value shows its own position. */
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

static void window(const char *label, SERIES *series, unsigned x_width, unsigned x_delta, unsigned y_width,
                   unsigned y_delta, int offset, int step) {
  DATASET set = {series, &dsm_series_method};
  unsigned i, j, agree = 1;

  series->x_width = x_width;
  series->x_delta = x_delta;
  series->y_width = y_width;
  series->y_delta = y_delta;
  series->offset = offset;
  series->step = step;
  series_reinitiate(series);
  dump(label, &set);
  for (i = 0; i < series_get_num_pat(series); i++) {
    double *x = series_get_x_pat(series, i), *y = series_get_y_pat(series, i);
    for (j = 0; j < x_width; j++) agree &= x[j] == series_get_x(series, i, j);
    for (j = 0; j < y_width; j++) agree &= y[j] == series_get_y(series, i, j);
  }
  printf("pattern size %u, getters agree %u\n", series_get_pat_size(series), agree);
}

int main(void) {
  SERIES *series = series_create();
  unsigned i, x_lags[3] = {1, 3, 7}, y_lags[1] = {2};
  double tail[3] = {17, 18, 19}, *early, *late;

  ulog_threshold = ULOG_FATAL;
  for (i = 0; i < 17; i++) series_append_val(series, i);
  series_append_pat(series, tail, 3);

  window("inputs only", series, 6, 1, 0, 1, 1, 6);
  window("inputs only, with an offset", series, 6, 1, 0, 1, 4, 6);
  window("targets only", series, 0, 1, 5, 1, 1, 7);
  window("targets equal inputs", series, 4, 1, 4, 1, -3, 4);
  window("embedding", series, 3, 4, 2, 3, 5, 1);
  window("offset 0", series, 2, 5, 2, 2, 0, 4);
  window("delta 0", series, 3, 0, 2, 0, 9, 5);
  window("exact fit", series, 2, 10, 1, 1, 9, 3);
  window("too long", series, 2, 10, 1, 1, 10, 3);

  series->var_x_deltas = x_lags;
  window("input lags", series, 4, 1, 2, 1, 2, 3);
  series->var_y_deltas = y_lags;
  window("both lags", series, 4, 9, 2, 9, 2, 3);
  series->var_x_deltas = NULL;
  window("target lags", series, 2, 3, 2, 1, 1, 5);
  series->var_y_deltas = NULL;

  window("table", series, 2, 1, 1, 1, 1, 3);
  early = series_get_x_pat(series, 0);
  late = series_get_x_pat(series, 5);
  printf("set %d", series_set_x(series, 0, 1, 41.5));
  printf(" %d\n", series_set_y(series, 4, 0, -8.25));
  late[0] = 30;
  printf("held %g %g, stream %g %g\n", early[1], late[1], array_fast_access(series->data, 14, double),
         series_get_x(series, 5, 0));
  printf("out of range %d %d %g %g %d %d\n", !series_get_x_pat(series, 6), !series_get_y_pat(series, 6),
         series_get_x(series, 1, 2), series_get_y(series, 6, 0), series_set_x(series, 6, 0, 1),
         series_set_y(series, 0, 1, 1));

  show("average", series_average(series));
  show("stddev", series_stddev(series));
  printf("extremes %g %g\n", series_min(series), series_max(series));

  series_clear(series);
  series_reinitiate(series);
  printf("cleared %u, step %d\n", series_get_num_pat(series), series->step);
  printf("empty %d %g %g\n", !!isnan(series_average(series)), series_min(series), series_max(series));
  series_destroy(series);
  return 0;
}
