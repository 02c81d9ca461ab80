/* What is written reads back exactly, and a failed write is reported. */
#include <nodelib.h>

#include <signal.h>
#include <sys/resource.h>

#include "probe.h"

int main(void) {
  double values[6] = {1e-9, 1.0 / 3, -2.5e-300, 0.1 + 0.2, 6.02214076e23, 0.5};
  SERIES *series = series_create(), *back;
  struct rlimit usual, tiny;
  int i, same, result;

  ulog_threshold = ULOG_FATAL;
  series_append_pat(series, values, 6);
  series->step = 2;
  series_write_ascii(series, "out.txt");
  back = series_read_ascii("out.txt");
  same = back && array_size(back->data) == 6;
  for (i = 0; same && i < 6; i++) same = array_fast_access(back->data, i, double) == values[i];
  check("every value survives", same);

  signal(SIGXFSZ, SIG_IGN);
  getrlimit(RLIMIT_FSIZE, &usual);
  tiny = usual;
  tiny.rlim_cur = 40;
  setrlimit(RLIMIT_FSIZE, &tiny);
  result = series_write_ascii(series, "cut.txt");
  setrlimit(RLIMIT_FSIZE, &usual);
  check("a file that was cut short is a failure", result == 1);

  if (back) series_destroy(back);
  series_destroy(series);
  return 0;
}
