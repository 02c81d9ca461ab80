/* The constants of the libgnn interface, and the headers that all of it relies on. See gnn_utilities(3). */
#ifndef _GNN_GLOBALS_H_
#define _GNN_GLOBALS_H_

#include <assert.h>
#include <gsl/gsl_block.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_vector.h>
#include <stdarg.h>

#define GNN_SQRT2 1.4142135623731
#define GNN_INVSQRT2 0.70710678118655
#define GNN_PI 3.1415926535898

#define GNN_DEFAULT_RNG gsl_rng_mt19937 /* the type of gnn_get_rng's generator */
#define GNN_DEFAULT_EPS 0.001           /* the step of finite differences */
#define GNN_TINY 0.000001               /* a floor for divisors */
#define GNN_MAX_BUF 8096                /* for programs' text buffers; no limit of the library's */
#define GNN_INFTY (-1)                  /* "unbounded" in an unsigned count */

#endif
