/* Reading clean text files, and the exact text that the writer makes. */
#include <nodelib.h>

#include "probe.h"

static void report(const char *label, SERIES *series) {
  unsigned i;
  printf("%s: %u values", label, array_size(series->data));
  for (i = 0; i < array_size(series->data); i++) printf(" %.17g", array_fast_access(series->data, i, double));
  printf("\n");
  series_destroy(series);
}

static void read_text(const char *label, const char *text) {
  FILE *file = fopen("in.dat", "wb");
  fputs(text, file);
  fclose(file);
  report(label, series_read_ascii("in.dat"));
}

static void read_sample(const char *name) {
  SERIES *series = series_read_ascii(sample_path("DATA", name));
  series->x_width = 4;
  series->x_delta = 6;
  series->offset = 85;
  printf("%s: %u patterns\n", name, series_get_num_pat(series));
  show_all("x", series_get_x_pat(series, 500), 4);
  show_all("y", series_get_y_pat(series, 500), 1);
  show("average", series_average(series));
  show("stddev", series_stddev(series));
  printf("extremes %g %g\n", series_min(series), series_max(series));
  series_destroy(series);
}

int main(void) {
  double values[5] = {0.5, -2, 1234567.25, 0.1, 0.000125};
  char line[100];
  SERIES *series = series_create();
  FILE *file;

  ulog_threshold = ULOG_FATAL;
  read_text("spellings", "1 +2 -3. .5 1e3 -2.5E-2 007 0x10 inf -Infinity\n");
  read_text("comments", "# one, two; 3\n1 2 # 3\n\n  \t\n4 5#6\n#7");
  read_text("ragged", "1 2 3\n4\n\t5\t\t6");
  read_text("crlf", "1 2\r\n3 4\r\n");
  read_text("comma and space", "1.5, 2, 3,\n4, 5, 6\n");
  read_text("empty", "");
  read_text("only a comment", "# nothing\n");
  printf("missing file %d\n", series_read_ascii("absent.dat") == NULL);
  read_sample("mg.dat");
  read_sample("mgnoise.dat");

  series_append_pat(series, values, 5);
  series->x_width = 2;
  series->x_delta = 2;
  printf("written %d\n", series_write_ascii(series, "out.dat"));
  printf("no such folder %d\n", series_write_ascii(series, "absent/out.dat"));
  file = fopen("out.dat", "r");
  while (fgets(line, sizeof line, file)) printf("text:%s", line);
  fclose(file);

  file = fopen("stream.dat", "w+");
  fputs("9 9 9\n", file);
  series_write_ascii_fp(series, file);
  fputs("8\n", file);
  rewind(file);
  if (fgets(line, sizeof line, file)) report("from the second line", series_read_ascii_fp(file));
  printf("still open %d\n", fclose(file) == 0);
  series_destroy(series);
  return 0;
}
