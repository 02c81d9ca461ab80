/* A view of listed patterns of another data set. See dsm_subset(3). */
#ifndef __DSISUBSET_H__
#define __DSISUBSET_H__

#include "dataset.h"
#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Pattern i, for i below len, is pattern index[i] of dset. The list is borrowed and may change. */
typedef struct DSM_ISUBSET {
  DATASET *dset;
  unsigned *index;
  unsigned len;
} DSM_ISUBSET;

DSM_ISUBSET *dsm_isubset(DATASET *dset, unsigned *index, unsigned len);
void dsm_destroy_isubset(DSM_ISUBSET *isubset);

#ifdef __cplusplus
}
#endif

#endif
