/* Numbers in files and options use a point, whatever the process locale. */
#include <nodelib.h>

#include <locale.h>
#include <string.h>
#include <sys/stat.h>

#include "probe.h"

/* Switches to a decimal comma, by writing a minimal compiled glibc locale if none is installed. */
static int use_decimal_comma(void) {
  static const struct {
    unsigned magic, count, offsets[6];
    char point[2], thousands[2], grouping[4];
    unsigned wide_point, wide_thousands;
    char codeset[8];
  } numeric = {0x20031114, 6, {32, 34, 36, 40, 44, 48}, ",", ".", "\3\3", ',', '.', "UTF-8"};
  FILE *file;

  if (setlocale(LC_NUMERIC, "de_DE.UTF-8")) return 1;
  mkdir("comma", 0700);
  file = fopen("comma/LC_NUMERIC", "wb");
  fwrite(&numeric, sizeof numeric, 1, file);
  fclose(file);
  setenv("LOCPATH", ".", 1);
  setlocale(LC_NUMERIC, "comma");
  unsetenv("LOCPATH");
  return *localeconv()->decimal_point == ',';
}

int main(void) {
  char text[100] = "", *words[] = {"prog", "-rate", "0.75", NULL};
  double rate = 0;
  OPTION options[] = {{"-rate", OPT_DOUBLE, &rate, "a rate"}, {NULL, OPT_NULL, NULL, NULL}};
  SERIES *series;
  FILE *file = fopen("input.txt", "w");

  fputs("0.5 1.25\n", file);
  fclose(file);
  if (!use_decimal_comma()) {
    check("skipped: no decimal-comma locale can be had", 1);
    return 0;
  }

  series = series_read_ascii("input.txt");
  check("fractions are read", series && series_get_x(series, 0, 0) == 0.5 && series_get_y(series, 0, 0) == 1.25);
  if (!series) return 0;

  series_set_x(series, 0, 0, 2.5);
  series_write_ascii(series, "output.txt");
  file = fopen("output.txt", "r");
  check("points are written", fread(text, 1, sizeof text - 1, file) && strstr(text, "\n2.500000\n"));
  fclose(file);

  get_options(3, words, options, NULL, NULL, 0);
  check("options take a point", rate == 0.75);
  check("the locale is left alone", *localeconv()->decimal_point == ',');
  series_destroy(series);
  return 0;
}
