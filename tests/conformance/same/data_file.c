/* Binary files: defaults, element types, layouts and decoders. */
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

static DSM_FILE *file_of(char *name, const void *bytes, size_t size) {
  FILE *out = fopen(name, "wb");
  fwrite(bytes, 1, size, out);
  fclose(out);
  return dsm_file(name);
}

static void lay_out(const char *label, DSM_FILE *file, SL_TYPE type, unsigned size, unsigned nx, unsigned ny, int gap,
                    unsigned step, unsigned skip) {
  DATASET set = {file, &dsm_file_method};
  file->type = type;
  file->x_width = nx;
  file->y_width = ny;
  file->x_read_width = nx * size;
  file->y_read_width = ny * size;
  file->offset = gap * (int)size;
  file->step = step * size;
  file->skip = skip * size;
  printf("initiate %d\n", dsm_file_initiate(file));
  dump(label, &set);
}

#define TRY_TYPE(c_type, code)                                                                                         \
  do {                                                                                                                 \
    c_type values[4] = {1, 100, (c_type) - 3, 7};                                                                      \
    DSM_FILE *typed = file_of("typed.bin", values, sizeof values);                                                     \
    lay_out(#code, typed, code, sizeof(c_type), 1, 1, 0, 2, 0);                                                        \
    dsm_destroy_file(typed);                                                                                           \
  } while (0)

/* Two big-endian bytes, scaled; fails on a leading 6. */
static int decode(void *source, double *dest, void *obj) {
  const unsigned char *bytes = source;
  dest[0] = (bytes[0] * 256 + bytes[1]) * *(double *)obj;
  return bytes[0] == 6;
}

int main(void) {
  unsigned char bytes[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  double reals[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, scale = 0.5, *first, *second;
  DSM_FILE *file = file_of("bytes.bin", bytes, sizeof bytes);

  ulog_threshold = ULOG_FATAL;
  printf("defaults %u %u %u %u %d %u %u %d %d\n", file->x_width, file->y_width, file->x_read_width, file->y_read_width,
         file->offset, file->step, file->skip, file->type, !file->convert_x && !file->convert_y && !file->obj);
  printf("size before initiate %u\n", dsm_file_method.size(file));
  printf("no type: initiate %d", dsm_file_initiate(file));
  printf(" size %u NULL %d\n", dsm_file_method.size(file), !dsm_file_x(file, 0));

  lay_out("bytes", file, SL_U_CHAR, 1, 1, 1, 0, 3, 0);
  file->x_read_width = 2;
  file->convert_x = decode;
  file->obj = &scale;
  dsm_file_initiate(file);
  first = dsm_file_x(file, 1);
  second = dsm_file_y(file, 0);
  printf("decoded %g, plain %g\n", *first, *second);
  printf("decoder failed %d, past the end %d\n", !dsm_file_x(file, 2), !dsm_file_y(file, 3));
  dsm_destroy_file(file);

  TRY_TYPE(unsigned char, SL_U_CHAR);
  TRY_TYPE(signed char, SL_S_CHAR);
  TRY_TYPE(unsigned short, SL_U_SHORT);
  TRY_TYPE(short, SL_S_SHORT);
  TRY_TYPE(unsigned, SL_U_INT);
  TRY_TYPE(int, SL_S_INT);
  TRY_TYPE(unsigned long, SL_U_LONG);
  TRY_TYPE(long, SL_S_LONG);
  TRY_TYPE(float, SL_FLOAT);
  TRY_TYPE(double, SL_DOUBLE);

  file = file_of("reals.bin", reals, sizeof reals);
  lay_out("header, gap and leftover", file, SL_DOUBLE, 8, 2, 1, 1, 3, 1);
  lay_out("overlap", file, SL_DOUBLE, 8, 3, 3, -2, 4, 0);
  lay_out("too long", file, SL_DOUBLE, 8, 12, 1, 0, 1, 0);
  lay_out("target first", file, SL_DOUBLE, 8, 3, 1, -4, 4, 1);
  first = dsm_file_x(file, 0);
  second = dsm_file_x(file, 2);
  printf("held together %g %g\n", *first, *second);
  dsm_destroy_file(file);
  printf("missing file %d\n", dsm_file("absent.bin") == NULL);
  return 0;
}
