/* Reading and writing the scratch file with <stdio.h>. */
#include "plain.h"

static FILE *open_file(const char *mode) {
  FILE *file = fopen(scratch_file(), mode);
  require(file != NULL, "opening the scratch file");
  return file;
}

static void close_file(FILE *file, int complete) { require(fclose(file) == 0 && complete, "using the scratch file"); }

void write_numbers(const double *values, int rows, int columns) {
  FILE *file = open_file("w");
  EACH (i, rows)
    EACH (j, columns) fprintf(file, j + 1 < columns ? "%.17g " : "%.17g\n", *values++);
  close_file(file, !ferror(file));
}

void read_numbers(double *values, size_t count) {
  FILE *file = open_file("r");
  size_t done = 0;
  for (char line[4096], *end; fgets(line, sizeof line, file);)
    for (char *next = line; done < count && (values[done] = strtod(next, &end), end > next); next = end) done++;
  close_file(file, done == count);
}

void write_bytes(const void *bytes, size_t size) {
  FILE *file = open_file("wb");
  close_file(file, fwrite(bytes, size, 1, file) == 1);
}

void read_bytes(void *bytes, size_t size) {
  FILE *file = open_file("rb");
  close_file(file, fread(bytes, size, 1, file) == 1);
}
