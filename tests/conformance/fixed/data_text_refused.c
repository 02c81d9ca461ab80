/* Text that cannot be read safely gives NULL, and one warning with file and line. */
#include <nodelib.h>

#include <string.h>
#include <sys/stat.h>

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

static void refused(const char *what, SERIES *series, const char *name, const char *line) {
  check(what, !series && messages == 1 && strstr(heard, name) && strstr(heard, line));
  if (series) series_destroy(series);
}

static void refuses(const char *what, const char *text, const char *line) {
  refused(what, read_text(text), "input.txt", line);
}

int main(void) {
  static const char utf16[] = {'\xFF', '\xFE', '1', 0, ' ', 0, '2', 0, '\n', 0};
  SERIES *series;
  FILE *file;

  ulog_redirect_hook(ULOG_WARN, listen_to);
  refuses("a word among the data", "1 2\r\n\r\n3 four\r\n", "line 3");
  refuses("a number with a unit", "0.5kg\n1.5\n", "line 1");
  refuses("a first row that is partly text", "about 0.5,1\n2.5,3\n", "line 1");
  refuses("a typographic minus",
          "\xE2\x88\x92"
          "1\n2\n",
          "line 1");
  refuses("a spreadsheet error", "1\t2\n#DIV/0!\t4\n", "line 2");
  refuses("a short row in a comma file", "1,2,3\n4,5,6\n7,8\n9,1,2\n", "line 3");
  refuses("a change of separator", "1.5 2\n3,5 4\n", "line 2");
  refuses("decimal commas between tabs", "0,5\t1,25\n2,5\t3,75\n", "line 1");
  refuses("one column of decimal commas, or two of integers", "level\n0,5\n-1,25\n", "line 2");
  refuses("both decimal marks", "0,5;1\n2;3\n1.200;4\n", "line 3");
  refuses("a header and no data", "x,y\n", "line 1");

  file = fopen("wide.txt", "wb");
  fwrite(utf16, 1, sizeof utf16, file);
  fclose(file);
  messages = 0;
  refused("UTF-16", series_read_ascii("wide.txt"), "wide.txt", "line 1");

  mkdir("folder", 0700);
  messages = 0;
  refused("a folder", series_read_ascii("folder"), "folder", "");

  series = read_text("a,b\n0,5\n-1,25\n");
  check("a two-column header settles the commas", series && array_size(series->data) == 4 && messages == 0);
  if (series) series_destroy(series);
  return 0;
}
