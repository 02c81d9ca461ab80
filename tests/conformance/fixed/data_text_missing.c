/* A missing value keeps its place as NaN; it, and a ragged line, are pointed out once. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static char heard[2000];
static int messages;

static void listen_to(char *text) {
  snprintf(heard, sizeof heard, "%s", text);
  messages++;
}

static SERIES *read_text(const char *text) {
  FILE *file = fopen("input.txt", "wb");
  fputs(text, file);
  fclose(file);
  messages = 0;
  return series_read_ascii("input.txt");
}

/* expected has one character a value: a digit, or '?' for NaN. */
static void gives(const char *what, const char *text, const char *expected, const char *line) {
  SERIES *series = read_text(text);
  unsigned i, same = series && array_size(series->data) == strlen(expected);
  for (i = 0; same && expected[i]; i++) {
    double value = array_fast_access(series->data, i, double);
    same = expected[i] == '?' ? isnan(value) != 0 : value == expected[i] - '0';
  }
  check(what, same && messages == 1 && strstr(heard, "input.txt") && strstr(heard, line));
  if (series) series_destroy(series);
}

int main(void) {
  ulog_redirect_hook(ULOG_WARN, listen_to);
  gives("NA", "1 2\nNA 4\nn/a 6\n", "12?4?6", "line 2");
  gives("empty cells", "a,b,c\n1,2,3\n\n4,,6\n,8,\n", "1234?6?8?", "line 4");
  gives("a spreadsheet's #N/A", "1;#N/A;3\n4;5;6\n", "1?3456", "line 1");
  gives("a first line of missing values", "NA NA\n3 4\n", "??34", "line 1");
  gives("a ragged line is read as it stands", "1 2 3\n4 5 6\n7\t\t9\n1\n", "123456791", "line 3");
  gives("nan does not end the file", "# head\n1 2\n3 NaN\n-nan 6\n7 8\n", "123??678", "line 3");
  return 0;
}
