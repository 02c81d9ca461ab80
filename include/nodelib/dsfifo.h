/* A queue of the latest patterns, newest first. See dsm_fifo(3). */
#ifndef __DSFIFO_H__
#define __DSFIFO_H__

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DSM_FIFO {
  void *nodal_reserved[2];
  unsigned xsz, ysz, sz, used; /* read only: the two widths, the capacity and the patterns held */
} DSM_FIFO;

DSM_FIFO *dsm_fifo(unsigned xsz, unsigned ysz, unsigned sz);
void dsm_destroy_fifo(DSM_FIFO *fifo);

/* Copies a pattern in at index 0. A full queue drops its oldest. */
void dsm_fifo_new_pattern(DSM_FIFO *fifo, double *x, double *y);

#ifdef __cplusplus
}
#endif

#endif
