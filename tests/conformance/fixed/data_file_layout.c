/* Unusual binary files and layouts. */
#include <nodelib.h>

#include <sys/stat.h>

#include "probe.h"

static int messages;

static void count_message(char *text) {
  (void)text;
  messages++;
}

static unsigned size_of(DSM_FILE *file) { return dsm_file_method.size(file); }

int main(void) {
  double values[6] = {1, 2, 3, 4, 5, 6}, *x;
  FILE *out = fopen("odd.bin", "wb");
  DSM_FILE *file;

  ulog_redirect_hook(ULOG_WARN, count_message);
  fputs("HDR", out);
  fwrite(values, sizeof values, 1, out);
  fclose(out);

  file = dsm_file("odd.bin");
  file->type = SL_DOUBLE;
  file->x_width = 3;
  file->x_read_width = 24;
  file->y_read_width = file->step = 8;
  file->offset = -24;
  file->skip = 3;
  dsm_file_initiate(file);
  check("x must fit in the file even when y ends sooner", size_of(file) == 4);
  x = dsm_file_x(file, 3);
  check("doubles after an odd header come back aligned", x && (size_t)x % sizeof(double) == 0 && x[2] == 6);

  file->offset = -32;
  check("y before the start of the file", dsm_file_initiate(file) != 0 && size_of(file) == 0);
  dsm_destroy_file(file);

  fclose(fopen("empty.bin", "wb"));
  messages = 0;
  file = dsm_file("empty.bin");
  check("an empty file is valid", file && dsm_file_initiate(file) == 0 && size_of(file) == 0 && messages == 0);
  if (file) dsm_destroy_file(file);

  mkdir("folder", 0700);
  file = dsm_file("folder");
  check("a folder is not", !file);
  if (file) dsm_destroy_file(file);

  file = dsm_file("odd.bin");
  file->step = 0;
  check("step 0", dsm_file_initiate(file) != 0 && size_of(file) == 0);
  dsm_destroy_file(file);
  return 0;
}
