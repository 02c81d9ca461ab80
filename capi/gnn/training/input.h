// Inputs: reading any of them, and seeing the matrix in those that have one.
#pragma once

#include "capi/gnn/training/objects.h"

#include <libgnn/gnn_input.h>

namespace nodal::gnn {

// Through the stored callback. Checks k, and that a sample of the right length came back.
const gsl_vector &sample(gnn_input &input, size_t k);

// A constant input is one of these with a single row.
struct MemoryInput : gnn_input {
  using Base = gnn_input;

  OwnedMatrix matrix;
  gsl_vector lent;
};

const gsl_vector *get_from_memory(gnn_input *input, size_t k);

// The samples of a memory or constant input, one a row. Absent for any other, whose samples must be asked for.
inline ConstMatrix samples_in_memory(gnn_input &input) {
  if (input.get != get_from_memory) return {};
  ConstMatrix samples = view(*as<MemoryInput>(&input).matrix);
  return samples.rows == input.size && samples.cols == input.n ? samples : ConstMatrix();
}

// The input that this one owns and reads from, if any.
gnn_input *source_of(gnn_input &input);

bool runs_foreign_code(gnn_input &input);

Owned<gnn_input> input_from_file(const char *filename);

// A pattern's row of a matrix and its vector, either way round.
inline gsl_vector row_vector(const ConstMatrix &rows, size_t k) { return gsl_view(as_column(rows.row(k))); }
inline void copy_to_row(Vector row, const gsl_vector &v) {
  for (size_t i = 0; i < row.size(); i++) row[i] = v.data[i * v.stride];
}

} // namespace nodal::gnn
