// The output base, and the memory and null outputs.
#include "capi/gnn/training/output.h"

#include "capi/gnn/nodes/utilities.h"
#include "capi/gnn/training/input.h"

#include <libgnn/gnn_memory_output.h>
#include <libgnn/gnn_null_output.h>

namespace nodal::gnn {
namespace {

int init_foreign(const char *caller, gnn_output *set, gnn_output_type mode, size_t size, size_t m,
                 gnn_output_reset_type reset, gnn_output_put_type put, gnn_output_destroy_type destroy) {
  return guarded(caller, [&] {
    required("the output", set) = {};
    init_output(*set, mode, size, m, reset, put);
    set->destroy = or_nothing(destroy);
  });
}

void put(gnn_output &output, size_t k, const gsl_vector &v) {
  if (output.mode == gnnOutputRandomAccess)
    index_arg("the sample", k, output.size), vector_arg("the sample", &v, output.m);
  pass_up(output.put(&output, k, &v));
}

struct MemoryOutput : gnn_output {
  using Base = gnn_output;
  static constexpr const char *name = "memory output";

  OwnedMatrix matrix;
};

int put_in_memory(gnn_output *output, size_t k, const gsl_vector *v) {
  return guarded("gnn_output_put", [&] {
    Matrix samples = view(*as<MemoryOutput>(output).matrix);
    copy_to_row(samples.row(index_arg("the sample", k, samples.rows)), vector_arg("the sample", v, samples.cols));
  });
}

// The caller then hands it a matrix.
Owned<MemoryOutput> memory_output_for(size_t size, size_t m) {
  auto output = create<MemoryOutput>();
  init_output(*output, gnnOutputRandomAccess, size, m, nullptr, put_in_memory);
  return output;
}

struct NullOutput : gnn_output {
  using Base = gnn_output;
};

int discard(gnn_output *, size_t, const gsl_vector *) { return GSL_SUCCESS; }

} // namespace

void init_output(gnn_output &output, gnn_output_type mode, size_t size, size_t m, gnn_output_reset_type reset,
                 gnn_output_put_type put) {
  require(put, "an output needs a put callback");
  if (mode == gnnOutputStream)
    size = m = 0;
  else {
    require(mode == gnnOutputRandomAccess, "the mode is unknown");
    count_arg("the number of samples", size), size_arg("the length of a sample", m);
  }
  output = {mode, size, m, or_nothing(reset), put, output.destroy};
}

bool runs_foreign_code(const gnn_output &output) {
  return output.put != put_in_memory && output.put != put_in_file && output.put != discard;
}

Matrix samples_in_memory(gnn_output &output) {
  if (output.put != put_in_memory) return {};
  Matrix samples = view(*as<MemoryOutput>(&output).matrix);
  return samples.rows == output.size && samples.cols == output.m ? samples : Matrix();
}

void put_rows(gnn_output &output, size_t first, const ConstMatrix &rows) {
  if (output.put == put_in_file) return put_rows_in_file(output, first, rows);
  for (size_t i = 0; i < rows.rows; i++) put(output, first + i, row_vector(rows, i));
}

} // namespace nodal::gnn

using namespace nodal::gnn;

int gnn_output_init(gnn_output *set, gnn_output_type mode, size_t size, size_t m, gnn_output_reset_type reset,
                    gnn_output_put_type put, gnn_output_destroy_type destroy) {
  return init_foreign(__func__, set, mode, size, m, reset, put, destroy);
}

int gnn_output_stream_init(gnn_output *set, gnn_output_reset_type reset, gnn_output_put_type put,
                           gnn_output_destroy_type destroy) {
  return init_foreign(__func__, set, gnnOutputStream, 0, 0, reset, put, destroy);
}

int gnn_output_random_access_init(gnn_output *set, size_t size, size_t m, gnn_output_reset_type reset,
                                  gnn_output_put_type put, gnn_output_destroy_type destroy) {
  return init_foreign(__func__, set, gnnOutputRandomAccess, size, m, reset, put, destroy);
}

void gnn_output_destroy(gnn_output *set) { destroy(set); }

int gnn_output_reset(gnn_output *set) {
  return guarded(__func__, [&] { reset(required("the output", set)); });
}

int gnn_output_put(gnn_output *set, size_t k, const gsl_vector *v) {
  return guarded(__func__, [&] { put(required("the output", set), k, required("the sample", v)); });
}

size_t gnn_output_get_size(gnn_output *set) {
  return guarded(__func__, 0, [&] { return required("the output", set).size; });
}

size_t gnn_output_sample_get_size(gnn_output *set) {
  return guarded(__func__, 0, [&] { return required("the output", set).m; });
}

int gnn_output_is_stream(gnn_output *set) {
  return guarded(__func__, false, [&] { return required("the output", set).mode == gnnOutputStream; });
}

int gnn_output_is_random_access(gnn_output *set) {
  return guarded(__func__, false, [&] { return required("the output", set).mode == gnnOutputRandomAccess; });
}

gnn_output *gnn_memory_output_new(size_t size, size_t n) {
  return guarded(__func__, nullptr, [&]() -> gnn_output * {
    auto output = memory_output_for(size, n);
    output->matrix = new_matrix(size, n);
    return output.release();
  });
}

gnn_output *gnn_memory_output_new_from_matrix(gsl_matrix *m) {
  return guarded(__func__, nullptr, [&]() -> gnn_output * {
    required("the matrix", m);
    auto output = memory_output_for(m->size1, m->size2);
    output->matrix.reset(m);
    return output.release();
  });
}

const gsl_matrix *gnn_memory_output_get_matrix(gnn_output *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<MemoryOutput>(set).matrix.get(); });
}

int gnn_memory_output_save(gnn_output *set, const char *filename) {
  return guarded(__func__, [&] { save_matrix(filename, view(*kind_arg<MemoryOutput>(set).matrix)); });
}

gnn_output *gnn_null_output_new(void) {
  return guarded(__func__, nullptr, []() -> gnn_output * {
    auto output = create<NullOutput>();
    init_output(*output, gnnOutputStream, 0, 0, nullptr, discard);
    return output.release();
  });
}
