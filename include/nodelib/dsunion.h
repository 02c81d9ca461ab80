/* A view of several borrowed data sets, one after another. See dsm_subset(3). */
#ifndef __DSUNION_H__
#define __DSUNION_H__

#include "array.h"
#include "dataset.h"
#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef ARRAY DSM_UNION; /* of DATASET pointers */

DSM_UNION *dsm_union(void);
void dsm_destroy_union(DSM_UNION *dsmunion);

void dsm_union_add(DSM_UNION *dsmunion, DATASET *elem);
void dsm_union_remove(DSM_UNION *dsmunion, unsigned index);
unsigned dsm_union_count(DSM_UNION *dsmunion);
DATASET *dsm_union_elem(DSM_UNION *dsmunion, unsigned index);

#ifdef __cplusplus
}
#endif

#endif
