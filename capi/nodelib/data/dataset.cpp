// dataset.h: the wrapper that pairs an instance with its methods.
#include "capi/nodelib/data/kind.h"
#include "capi/nodelib/support/blocks.h"

#include <cstring>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

double *copy_of(const DATASET *set, Side side, unsigned pattern, double *to) {
  const size_t bytes = width_of(set, side) * sizeof(double);
  const double *vector = vector_of(set, side, pattern);
  if (!vector) return nullptr;
  if (!to) to = static_cast<double *>(allocate_block(bytes));
  return static_cast<double *>(std::memmove(to, vector, bytes));
}

} // namespace

DATASET *dataset_create(DATASET_METHOD *method, void *instance) {
  return guarded_pointer(__func__, [&] { return new DATASET{instance, method}; });
}

void *dataset_destroy(DATASET *dataset) {
  const std::unique_ptr<DATASET> owner(dataset);
  return dataset ? dataset->instance : nullptr;
}

unsigned dataset_size(DATASET *dataset) {
  return guarded(__func__, 0U, [&] { return size_of(dataset); });
}

unsigned dataset_x_size(DATASET *dataset) {
  return guarded(__func__, 0U, [&] { return width_of(dataset, Side::x); });
}

unsigned dataset_y_size(DATASET *dataset) {
  return guarded(__func__, 0U, [&] { return width_of(dataset, Side::y); });
}

double *dataset_x(DATASET *dataset, unsigned index) {
  return guarded_pointer(__func__, [&] { return vector_of(dataset, Side::x, index); });
}

double *dataset_y(DATASET *dataset, unsigned index) {
  return guarded_pointer(__func__, [&] { return vector_of(dataset, Side::y, index); });
}

double *dataset_x_copy(DATASET *dataset, unsigned index, double *dst) {
  return guarded_pointer(__func__, [&] { return copy_of(dataset, Side::x, index, dst); });
}

double *dataset_y_copy(DATASET *dataset, unsigned index, double *dst) {
  return guarded_pointer(__func__, [&] { return copy_of(dataset, Side::y, index, dst); });
}
