// Functions of one variable over whole matrices: within a few units in the last place for every argument,
// infinities and NaN included. All matrices of a call have one shape, and the result may be any operand.
#pragma once

#include "lib/linalg/matrix.h"

namespace nodal {

enum class Function {
  identity,
  tanh,
  logistic,
  clipped_logistic, // NODElib's: 1e-8 short of its limit beyond ±1000
  gauss,            // exp(-x²)
  exp,
  exp_minus, // exp(-x)
  sin,
  cos,
  relu,
  log,
  sqrt, // its slope at 0 is taken as 0
  reciprocal,
};

// y = f(x).
void apply(Function f, const Matrix &y, const ConstMatrix &x);

// out = f′(x) ∘ in and out = f″(x) ∘ in, given y = f(x).
void times_slope(Function f, const Matrix &out, const ConstMatrix &x, const ConstMatrix &y, const ConstMatrix &in);
void times_bend(Function f, const Matrix &out, const ConstMatrix &x, const ConstMatrix &y, const ConstMatrix &in);

// The same three for plain arrays, for a caller that looks the function up once.
struct RowFunctions {
  using Times = void(double *out, const double *x, const double *y, const double *in, size_t size);
  void (*values)(double *y, const double *x, size_t size);
  Times *times_slope, *times_bend;
};
const RowFunctions &row_functions(Function f, size_t usual_size);

// Unlike memmove, it writes a short array in the pieces that the kernels will read it in, which spares them a wait.
inline void copy_values(double *to, const double *from, size_t size) {
  row_functions(Function::identity, size).values(to, from, size);
}

// If not, the derivatives do not read x, and y may have been written over it.
constexpr bool derivatives_need_argument(Function f) {
  return f == Function::gauss || f == Function::sin || f == Function::cos || f == Function::log;
}

} // namespace nodal
