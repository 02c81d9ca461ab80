// The vector kernels behind product.h. They read their operands in place, where BLAS first copies them.
#pragma once

#include "lib/linalg/matrix.h"

#include <algorithm>
#include <cstdint>

namespace nodal {

// c(i, j) = start + sum over k of term(a(i, k), b(k, j)), in vectors along j. `a` may have any two strides.
struct RowProduct {
  double *c;
  const double *a, *b, *bias; // bias(i) is added, unless it is null
  size_t rows, cols, depth;
  size_t c_stride, a_row_stride, a_depth_stride, b_stride;
  Write write;
};

// c(i, j) = start + sum over k of term(a(i, k), b(j, k)), in vectors along k.
struct DotProduct {
  double *c;
  const double *a, *b, *bias; // bias(j) is added, unless it is null
  size_t rows, cols, depth;
  size_t c_stride, a_stride, b_stride;
  Write write;
};

// Of the vectors in a product with one pattern. Any other product counts as long.
inline size_t length(const RowProduct &p) {
  return p.depth > 0 && (p.rows == 1 || p.depth == 1) ? std::max({p.rows, p.cols, p.depth}) : SIZE_MAX;
}
inline size_t length(const DotProduct &p) { return p.rows == 1 ? p.depth : SIZE_MAX; }

void sum_products(const RowProduct &product);
void sum_products(const DotProduct &product);
void sum_squared_differences(const RowProduct &product);
void sum_squared_differences(const DotProduct &product);

} // namespace nodal
