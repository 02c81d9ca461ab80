/* The whole NODElib interface. See nodal(7). */
#ifndef __NODELIB_H__
#define __NODELIB_H__

#include "array.h"
#include "dataset.h"
#include "dense.h"
#include "dsdblptr.h"
#include "dsfifo.h"
#include "dsfile.h"
#include "dsisubset.h"
#include "dsmatrix.h"
#include "dsmethod.h"
#include "dssubset.h"
#include "dsunion.h"
#include "errfunc.h"
#include "etc/options.h"
#include "etc/version.h"
#include "hash.h"
#include "kmeans.h"
#include "list.h"
#include "misc.h"
#include "nn.h"
#include "optimize.h"
#include "scan.h"
#include "series.h"
#include "svd.h"
#include "svm.h"
#include "ulog.h"
#include "xalloc.h"

#endif
