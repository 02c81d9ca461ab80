// gnn_get_rng, gnn_vector_* and gnn_matrix_*.
#include "capi/gnn/nodes/utilities.h"

#include "lib/linalg/elementwise.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"
#include "lib/text/table.h"

#include <libgnn/gnn_globals.h>
#include <libgnn/gnn_utilities.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <ctime>

namespace nodal::gnn {
namespace {

using Generator = std::unique_ptr<gsl_rng, decltype(&gsl_rng_free)>;

Generator new_generator() {
  Generator generator(gsl_rng_alloc(GNN_DEFAULT_RNG), gsl_rng_free);
  if (!generator) throw Reported{GSL_ENOMEM};
  gsl_rng_set(generator.get(), std::time(nullptr));
  return generator;
}

const char *filename_arg(const char *filename) { return &required("the file name", filename); }

Table complete(Table table, const char *name) {
  if (table.values.empty()) fail(Fault::format, "%s holds no numbers", name);
  if (!table.missing.empty()) fail(Fault::format, "%s", table.missing.c_str());
  return table;
}

Table rectangular(Table table, const char *name) {
  if (!table.ragged.empty()) fail(Fault::format, "%s", table.ragged.c_str());
  return complete(std::move(table), name);
}

// Puts a stream back where it was.
class Rewind {
public:
  explicit Rewind(FILE *stream) : stream_(stream) {
    if (std::fgetpos(stream, &start_) != 0) fail_on_file("return to the place in", "the stream");
  }
  ~Rewind() { std::fsetpos(stream_, &start_); }
  Rewind(const Rewind &) = delete;
  Rewind &operator=(const Rewind &) = delete;

private:
  FILE *stream_;
  std::fpos_t start_{};
};

} // namespace

gsl_rng &global_generator() {
  static const Generator generator = new_generator();
  return *generator;
}

OwnedMatrix load_matrix(const char *filename) {
  Table table = rectangular(read_table(filename_arg(filename)), filename);
  OwnedMatrix matrix = new_matrix(table.rows, table.columns);
  std::copy(table.values.begin(), table.values.end(), matrix->data);
  return matrix;
}

void save_matrix(const char *filename, const ConstMatrix &matrix) {
  OutputFile file(filename_arg(filename));
  for (size_t i = 0; i < matrix.rows; i++)
    for (size_t j = 0; j < matrix.cols; j++)
      std::fprintf(file.get(), "%s%c", ExactText(matrix(i, j)).c_str(), j + 1 < matrix.cols ? ' ' : '\n');
  file.commit();
}

} // namespace nodal::gnn

using namespace nodal;
using namespace nodal::gnn;

gsl_rng *gnn_get_rng(void) {
  return guarded(__func__, nullptr, [] { return &global_generator(); });
}

int gnn_vector_resize(gsl_vector **vector, int new_size) {
  return guarded(__func__, [&] {
    gsl_vector *old = required("the vector's address", vector);
    OwnedVector resized = new_size > 0 ? new_vector(new_size) : nullptr;
    if (size_t common = old && resized ? std::min(old->size, resized->size) : 0)
      copy(column(*resized).row_block(0, common), column(*old).row_block(0, common));
    gsl_vector_free(old);
    *vector = resized.release();
  });
}

int gnn_vector_sum_elements(gsl_vector *v) {
  return guarded(__func__, 0, [&] {
    // In order, since truncation can turn a difference in the last bit into a difference of 1.
    double sum = 0;
    for (size_t i = 0; i < required("v", v).size; i++) sum += column(*v)(i, 0);
    return std::isnan(sum) ? 0 : static_cast<int>(std::clamp<double>(sum, INT_MIN, INT_MAX));
  });
}

double gnn_vector_euclidian_dist(const gsl_vector *v, const gsl_vector *u) {
  return guarded(__func__, 0.0, [&] {
    ConstMatrix other = column(vector_arg("u", u, required("v", v).size));
    double square = 0;
    for (size_t i = 0; i < other.rows; i++) square += std::pow(column(*v)(i, 0) - other(i, 0), 2);
    return std::sqrt(square);
  });
}

int gnn_matrix_check_sizes_from_stream(FILE *stream, size_t *m, size_t *n) {
  return guarded(__func__, [&] {
    size_t &rows = required("m", m), &columns = required("n", n);
    Rewind rewind(&required("the stream", stream));
    Table table = rectangular(read_table(stream, nullptr), "the stream");
    rows = table.rows;
    columns = table.columns;
  });
}

gsl_vector *gnn_vector_load(const char *filename) {
  return guarded(__func__, nullptr, [&] {
    Table table = complete(read_table(filename_arg(filename)), filename);
    OwnedVector vector = new_vector(table.values.size());
    std::copy(table.values.begin(), table.values.end(), vector->data);
    return vector.release();
  });
}

int gnn_vector_save(const char *filename, gsl_vector *v) {
  return guarded(__func__, [&] { save_matrix(filename, column(required("v", v))); });
}

gsl_matrix *gnn_matrix_load(const char *filename) {
  return guarded(__func__, nullptr, [&] { return load_matrix(filename).release(); });
}

int gnn_matrix_save(const char *filename, gsl_matrix *A) {
  return guarded(__func__, [&] { save_matrix(filename, view(required("A", A))); });
}
