// Data sets that the library makes and hands to a program.
#pragma once

#include <nodelib/dataset.h>

namespace nodal::nodelib {

// What dataset_create(&dsm_matrix_method, dsm_c_matrix(...)) gives, except that it throws if memory runs out.
// The values are borrowed.
DATASET *new_matrix_set(double *values, unsigned inputs, unsigned targets, unsigned rows);

} // namespace nodal::nodelib
