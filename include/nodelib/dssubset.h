/* A view of evenly spaced patterns of another data set. See dsm_subset(3). */
#ifndef __DSSUBSET_H__
#define __DSSUBSET_H__

#include "dataset.h"
#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Pattern i, for i below len, is pattern start + i * skip of dset. */
typedef struct DSM_SUBSET {
  DATASET *dset;
  unsigned start, len, skip;
} DSM_SUBSET;

DSM_SUBSET *dsm_subset(DATASET *dset, unsigned start, unsigned len, unsigned skip);
void dsm_destroy_subset(DSM_SUBSET *subset);

#ifdef __cplusplus
}
#endif

#endif
