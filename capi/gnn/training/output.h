// Outputs: writing to any of them, and seeing the matrix in those that have one.
#pragma once

#include "capi/gnn/training/objects.h"

#include <libgnn/gnn_output.h>

namespace nodal::gnn {

// Sets every field but the destroy hook.
void init_output(gnn_output &output, gnn_output_type mode, size_t size, size_t m, gnn_output_reset_type reset,
                 gnn_output_put_type put);

bool runs_foreign_code(const gnn_output &output);

// Where a memory output keeps its samples, one a row. Absent for any other.
Matrix samples_in_memory(gnn_output &output);

// Each row is a sample. They are numbered from `first`.
void put_rows(gnn_output &output, size_t first, const ConstMatrix &rows);

// A filewriter's put callback, and the same for many samples with one flush.
int put_in_file(gnn_output *output, size_t k, const gsl_vector *v);
void put_rows_in_file(gnn_output &output, size_t first, const ConstMatrix &rows);

} // namespace nodal::gnn
