// Element-wise arithmetic on matrices, with broadcasting.
//
// An operand with one row or one column is repeated to the shape of the others. A result with one row or one
// column receives the sum over that direction. A result may be an operand too, if both have the full shape.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

// c = scale a∘b, or c += scale a∘b.
void multiply_elements(const Matrix &c, double scale, const ConstMatrix &a, const ConstMatrix &b, Write write);

// c = scale a, or c += scale a.
void scale_elements(const Matrix &c, double scale, const ConstMatrix &a, Write write);

// c = a / b, where a has the shape of c and b is one row of its width.
void divide_elements(const Matrix &c, const ConstMatrix &a, const ConstMatrix &b);

inline void copy(const Matrix &c, const ConstMatrix &a) { scale_elements(c, 1, a, Write::replace); }
inline void add(const Matrix &c, const ConstMatrix &a, double scale = 1) { scale_elements(c, scale, a, Write::add); }
inline void add(const Matrix &c, double value) { add(c, ConstMatrix(&value, 1, 1)); }
inline void fill(const Matrix &c, double value) { copy(c, ConstMatrix(&value, 1, 1)); }

// y += scale x.
inline void add(Vector y, ConstVector x, double scale = 1) { add(as_row(y), as_row(x), scale); }

inline double dot(ConstVector a, ConstVector b) {
  double sum = 0;
  if (!a.empty()) multiply_elements(Matrix(&sum, 1, 1), 1, as_row(a), as_row(b), Write::add);
  return sum;
}

// Copies an array, and returns whether every value is finite.
bool copy_finite(double *to, const double *from, size_t size);

// c = aᵀ, without broadcasting or overlap. Returns whether every value is finite and below `limit` in magnitude.
bool transpose(const Matrix &c, const ConstMatrix &a, double limit = __builtin_inf());

} // namespace nodal
