/* k-means clustering of a data set's inputs. See kmeans(3). */
#ifndef __KMEANS_H__
#define __KMEANS_H__

#include "nodelib/dataset.h"
#include "nodelib/etc/options.h"
#include "nodelib/etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Values of clusinit. */
#define KMEANS_RANDOM_EXEMPLARS 0
#define KMEANS_RANDOM_PARTITION 1
#define KMEANS_SEQ_PARTITION 2

/* Both return the centres, or NULL. Free them with xfree(dsm_destroy_matrix(dataset_destroy(centres))). */
DATASET *kmeans(DATASET *set, unsigned nclus, double minfrac, unsigned maxiters, int clusinit);
DATASET *kmeans_online(DATASET *set, unsigned nclus, unsigned maxiters, int clusinit);

#ifdef __cplusplus
}
#endif

#endif
