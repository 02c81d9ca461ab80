// GSL's vectors and matrices: checked, viewed as the core's matrices, and owned.
#pragma once

#include "capi/gnn/report.h"
#include "lib/linalg/matrix.h"

#include <gsl/gsl_matrix.h>
#include <gsl/gsl_vector.h>

#include <cstdlib>

namespace nodal::gnn {

// A vector of any stride is a column: a tile of width 1.
inline Matrix column(gsl_vector &v) { return {v.data, v.size, 1, v.stride}; }
inline ConstMatrix column(const gsl_vector &v) { return {v.data, v.size, 1, v.stride}; }
inline View<int> column(gsl_vector_int &v) { return {v.data, v.size, 1, v.stride}; }
inline View<const int> column(const gsl_vector_int &v) { return {v.data, v.size, 1, v.stride}; }

inline Matrix view(gsl_matrix &m) { return {m.data, m.size1, m.size2, m.tda}; }
inline ConstMatrix view(const gsl_matrix &m) { return {m.data, m.size1, m.size2, m.tda}; }

// For a vector that the library made, whose stride is 1.
inline Vector elements(const gsl_vector &v) { return {v.data, v.size}; }

// The other way round, for a program's callback. GSL has no read-only vector: pass it by a pointer to const.
inline gsl_vector gsl_view(const ConstMatrix &column) {
  return {column.rows, column.stride, const_cast<double *>(column.data), nullptr, 0};
}

// A vector argument that must have this many elements.
template <class GslVector> GslVector &vector_arg(const char *name, GslVector *v, size_t size) {
  if (required(name, v).size != size) fail(Fault::argument, "%s has %zu elements, but needs %zu", name, v->size, size);
  return *v;
}

// The same as a column. It may be NULL if the size is 0.
template <class GslVector> auto column_arg(const char *name, GslVector *v, size_t size) {
  return v || size ? column(vector_arg(name, v, size)) : decltype(column(*v))();
}

// Zeroed memory that a program, or GSL, may pass to free.
template <class T> T *allocate(size_t count = 1) {
  void *memory = std::calloc(count ? count : 1, sizeof(T)); // NOLINT(bugprone-sizeof-expression): T may be a pointer
  if (!memory) throw std::bad_alloc();
  return static_cast<T *>(memory);
}

struct Free {
  void operator()(void *memory) const { std::free(memory); }
};
template <class T> using Allocated = std::unique_ptr<T, Free>;

struct GslFree {
  void operator()(gsl_vector *v) const { gsl_vector_free(v); }
  void operator()(gsl_vector_int *v) const { gsl_vector_int_free(v); }
  void operator()(gsl_matrix *m) const { gsl_matrix_free(m); }
};
using OwnedVector = std::unique_ptr<gsl_vector, GslFree>;
using OwnedFlags = std::unique_ptr<gsl_vector_int, GslFree>;
using OwnedMatrix = std::unique_ptr<gsl_matrix, GslFree>;

// Zeroed, of any size from 0. Unlike GSL's allocators, these throw and leave the handler alone.
OwnedVector new_vector(size_t size);
OwnedFlags new_flags(size_t size);
OwnedMatrix new_matrix(size_t rows, size_t cols);

} // namespace nodal::gnn
