/* Kernel density estimates. See de_estimate(3). */
#ifndef __DENSE_H__
#define __DENSE_H__

#include "nodelib/dataset.h"
#include "nodelib/etc/options.h"
#include "nodelib/etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The standard normal density. */
double de_kernal_gauss(double x);

/* The density at x of the set's n inputs, with a bandwidth of var / sqrt(n). */
double de_estimate(DATASET *set, double var, double (*kernal)(double x), double *x);

#ifdef __cplusplus
}
#endif

#endif
