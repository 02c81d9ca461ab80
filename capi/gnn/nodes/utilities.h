// The process's one generator, and matrices in text files.
#pragma once

#include "capi/gnn/vectors.h"

#include <gsl/gsl_rng.h>

namespace nodal::gnn {

// Hold a SharedStateLock while drawing: the library may be at work on unrelated objects in other threads.
gsl_rng &global_generator();

// A file that is unreadable, empty or ragged, or that lacks a value, throws what becomes GSL_EFAILED.
OwnedMatrix load_matrix(const char *filename);
void save_matrix(const char *filename, const ConstMatrix &matrix);

} // namespace nodal::gnn
