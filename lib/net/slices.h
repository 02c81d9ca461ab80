// Tree kernels that cut one side into slices as long as the other. The last slice may be short.
#pragma once

#include "lib/net/kernel.h"

namespace nodal {

constexpr size_t slice_count(size_t whole, size_t slice) { return (whole + slice - 1) / slice; }

const Kernel &divergence_kernel();  // every slice of y is x
const Kernel &convergence_kernel(); // y is the mean of the slices of x, padded with zeros
const Kernel &committee_kernel();   // the same, weighted by softmax(w), with a weight for each slice

} // namespace nodal
