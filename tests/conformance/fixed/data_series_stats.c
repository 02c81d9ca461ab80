/* Statistics of large values. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  SERIES *series = series_create();
  int i;

  for (i = 0; i < 1000; i++) series_append_val(series, 1.7e9 + (i % 2 ? 0.25 : -0.25));
  check("a small spread about a large mean", close_to(series_stddev(series), 0.25, 1e-6));

  series_clear(series);
  series_append_val(series, NAN);
  series_append_val(series, 3e80);
  series_append_val(series, 2e80);
  check("a huge minimum", series_min(series) == 2e80);

  series_clear(series);
  series_append_val(series, -3e80);
  check("a hugely negative maximum", series_max(series) == -3e80);
  series_destroy(series);
  return 0;
}
