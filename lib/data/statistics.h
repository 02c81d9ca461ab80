// Principal components and kernel density estimates of a row source's inputs.
#pragma once

#include "lib/data/row_source.h"

namespace nodal {

// The mean of the finite points, and the leading eigenvalues and eigenvectors (one a row) of their covariance, which
// is divided by their number. Returns how many variances stand above rounding error; the rest, and their axes, are 0.
// There are at most as many axes as inputs.
size_t principal_components(const Matrix &axes, Vector variances, Vector mean, const RowSource &source);

double normal_density(double x);

// The mean over all inputs x of kernel(|x - point| / bandwidth) / bandwidth, or 0 if there are none.
// The kernel is called in order; null stands for normal_density.
double kernel_density(const RowSource &source, ConstVector point, double bandwidth, double (*kernel)(double));

} // namespace nodal
