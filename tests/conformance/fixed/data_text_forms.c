/* Ordinary ways of saving one table all give the same six numbers, with no message. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static int messages;

static void count_message(char *text) {
  (void)text;
  messages++;
}

static SERIES *read_text(const char *text) {
  FILE *file = fopen("input.txt", "wb");
  fputs(text, file);
  fclose(file);
  messages = 0;
  return series_read_ascii("input.txt");
}

static void gives_table(const char *what, const char *text) {
  static const double table[6] = {0.5, -2, 1250, 4.25, 0.001, 6};
  SERIES *series = read_text(text);
  int i, same = series && array_size(series->data) == 6 && messages == 0;
  for (i = 0; same && i < 6; i++) same = array_fast_access(series->data, i, double) == table[i];
  check(what, same);
  if (series) series_destroy(series);
}

int main(void) {
  static char wide[70000];

  ulog_redirect_hook(ULOG_WARN, count_message);
  ulog_redirect_hook(ULOG_ERROR, count_message);
  gives_table("CRLF with a blank line and a trailing space", "0.5 -2 1250 \r\n\r\n4.25 0.001 6\r\n");
  gives_table("CR", "# old Mac\r0.5 -2 1250\r4.25 0.001 6\r");
  gives_table("BOM", "\xEF\xBB\xBF"
                     "0.5\t-2\t1250\n4.25\t0.001\t6");
  gives_table("commas", "0.5,-2,1250\n4.25 , 0.001,\t6 # last\n");
  gives_table("trailing and bare separators", "0.5,-2,1250,\n4.25,0.001,6,\n,,,\n");
  gives_table("semicolons", "0.5;-2;1250\n4.25;0.001;6\n");
  gives_table("semicolons with decimal commas", "0,5;-2;1,25E+03\n4,25;0,001;6\n");
  gives_table("quoted cells", "\"0.5\",\"-2\",\"1250\"\n\"4.25\",\"0.001\",\"6\"\n");
  gives_table("Fortran exponents", " 0.5D+00 -2.0d0 1.25D3\n 4.25D0 1.0D-03 6.\n");
  gives_table("a header", "x1 x2 target\n0.5 -2 1250\n4.25 0.001 6\n");
  gives_table("a title, a header and units", "Run A, cooled\n\nx1;x2;y\n(m);(s);\n0.5;-2;1250\n4.25;0.001;6\n");
  gives_table("two columns that cannot be decimal commas", "0.5,-2\n1250,4.25\n0.001,6\n");

  memset(wide, ' ', 16380);
  strcpy(wide + 16380, "0.500000 -2 1250 4.25 0.001 6\n");
  gives_table("a long line", wide);
  memset(wide, '7', 60000);
  wide[0] = '#';
  strcpy(wide + 60000, "\n0.5 -2 1250 4.25 0.001 6\n");
  gives_table("a long comment", wide);
  return 0;
}
