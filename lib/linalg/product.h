// Matrix products. Any dimension may be 0. The result overlaps no operand.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

template <class M> struct Transposed {
  M matrix;
};
inline Transposed<ConstMatrix> transposed(const ConstMatrix &matrix) { return {matrix}; }

// c = a b, or c += a b. A bias has one value for each row of c, and is added along that row.
void multiply(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b, Write write, const double *bias = nullptr);
void multiply(const Matrix &c, const Transposed<ConstMatrix> &a, const ConstMatrix &b, Write write);
void multiply(const Matrix &c, const ConstMatrix &a, const Transposed<ConstMatrix> &b, Write write);

// The same for one vector x, where w is a matrix followed by its bias. All of the arguments travel in registers.
void multiply_vector(double *y, size_t rows, const double *x, size_t cols, const double *w, Write write);

// Its derivatives, given dy: writes dx and adds to dw, each unless it is null.
struct AffineOperands {
  const double *x, *w;
  size_t rows, cols;
  Write write;
};
void multiply_vector_backward(double *dx, double *dw, const double *dy, const AffineOperands &operands);

// c += a aᵀ in the lower triangle of c. What the other triangle holds afterwards is unspecified.
void add_gram(const Matrix &c, const ConstMatrix &a);

// d(j, p) = sum_i (x(i, p) - centres(j, i))², from the differences, so near points lose nothing.
void squared_distances(const Matrix &d, const ConstMatrix &centres, const ConstMatrix &x);

} // namespace nodal
