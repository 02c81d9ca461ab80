/* Patterns served on demand from a binary file of any size. See dsm_file(3). */
#ifndef __DSFILE_H__
#define __DSFILE_H__

#include <stdio.h>

#include "etc/options.h"
#include "etc/version.h"
#include "misc.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DSM_FILE {
  unsigned x_width, y_width;           /* doubles in a vector */
  unsigned x_read_width, y_read_width; /* bytes that it takes in the file */
  int offset;                          /* bytes from the end of x to the start of y; the default is 1, not 0 */
  unsigned step, skip;                 /* bytes from one pattern to the next, and before the first */

  /* Optional decoders, which return 0 on success. A side with none holds elements of the given type. */
  int (*convert_x)(void *source, double *dest, void *obj);
  int (*convert_y)(void *source, double *dest, void *obj);
  void *obj;
  SL_TYPE type;
} DSM_FILE;

DSM_FILE *dsm_file(const char *fname);
void dsm_destroy_file(DSM_FILE *dsmf);

/* Call this after changing any field. Returns 0 on success. */
int dsm_file_initiate(DSM_FILE *dsmf);

double *dsm_file_x(void *instance, unsigned index);
double *dsm_file_y(void *instance, unsigned index);

#ifdef __cplusplus
}
#endif

#endif
