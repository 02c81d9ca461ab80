/* A stream of numbers and a window that slides along it, giving patterns. See series(3). */
#ifndef __SERIES_H__
#define __SERIES_H__

#include <stdio.h>

#include "array.h"
#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SERIES {
  unsigned x_width, x_delta; /* the number of inputs, and the distance between them */
  unsigned y_width, y_delta; /* the same for targets */
  int offset;                /* from the latest input to the earliest target */
  int step;                  /* from one pattern to the next */
  ARRAY *data;               /* the stream, of double */
  void *nodal_reserved[2];
  unsigned *var_x_deltas, *var_y_deltas; /* optional borrowed lists of width - 1 lags, in place of a delta */
} SERIES;

SERIES *series_create(void);
void series_destroy(SERIES *ser);
void series_clear(SERIES *ser);
void series_reinitiate(SERIES *ser);

void series_append_val(SERIES *ser, double data);
void series_append_pat(SERIES *ser, double *data, unsigned sz);

unsigned series_get_num_pat(SERIES *ser);
unsigned series_get_pat_size(SERIES *ser);
double *series_get_x_pat(SERIES *ser, unsigned index);
double *series_get_y_pat(SERIES *ser, unsigned index);
double series_get_x(SERIES *ser, unsigned index, unsigned which);
double series_get_y(SERIES *ser, unsigned index, unsigned which);
int series_set_x(SERIES *ser, unsigned index, unsigned which, double val);
int series_set_y(SERIES *ser, unsigned index, unsigned which, double val);

/* Over the whole stream, whatever the window. */
double series_average(SERIES *ser);
double series_stddev(SERIES *ser);
double series_min(SERIES *ser);
double series_max(SERIES *ser);

/* Reading gives a table's values in reading order, or a warning and NULL. Writing saves the patterns. */
SERIES *series_read_ascii(const char *fname);
SERIES *series_read_ascii_fp(FILE *fp);
int series_write_ascii(SERIES *ser, const char *name);
void series_write_ascii_fp(SERIES *ser, FILE *fp);

#ifdef __cplusplus
}
#endif

#endif
