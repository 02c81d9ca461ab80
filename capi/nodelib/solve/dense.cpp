// <nodelib/dense.h>: kernel density estimates.
#include <nodelib/dense.h>

#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"
#include "lib/data/statistics.h"

#include <cmath>
#include <vector>

using namespace nodal;
using namespace nodal::nodelib;

double de_kernal_gauss(double x) { return normal_density(x); }

double de_estimate(DATASET *set, double var, double (*kernal)(double x), double *x) {
  return guarded(__func__, double{NAN}, [&] {
    const DatasetRows rows(set, DatasetRows::Targets::ignored);
    if (rows.size() == 0) return 0.0;
    if (!kernal || (!x && rows.inputs())) fail(Fault::argument, "the kernel or the point is NULL");
    const std::vector<double> point(x, x + rows.inputs()); // x may be a row that the set is about to overwrite
    const double bandwidth = var / std::sqrt(static_cast<double>(rows.size()));
    return kernel_density(rows, point, bandwidth, kernal == de_kernal_gauss ? nullptr : kernal);
  });
}
