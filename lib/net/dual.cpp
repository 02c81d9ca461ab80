#include "lib/net/dual.h"

#include <utility>

namespace nodal {
namespace {

// The product rule, for an operation that is linear in each operand.
template <class Operation>
void bilinear(const Dual &c, const ConstDual &a, const ConstDual &b, Write write, const Operation &operation) {
  if (c.values) operation(c.value(), a.value(), b.value(), write);
  if (a.tangents) operation(c.tangent(), a.tangent(), b.value(), std::exchange(write, Write::add));
  if (b.tangents) operation(c.tangent(), a.value(), b.tangent(), std::exchange(write, Write::add));
  if (write == Write::replace) fill(c.tangent(), 0);
}

using Out = const Matrix &;
using In = const ConstMatrix &;

} // namespace

void multiply(const Dual &c, const ConstDual &a, const ConstDual &b, Write write) {
  bilinear(c, a, b, write, [](Out c, In a, In b, Write write) { multiply(c, a, b, write); });
}

void multiply(const Dual &c, const Transposed<ConstDual> &a, const ConstDual &b, Write write) {
  bilinear(c, a.matrix, b, write, [](Out c, In a, In b, Write write) { multiply(c, transposed(a), b, write); });
}

void multiply(const Dual &c, const ConstDual &a, const Transposed<ConstDual> &b, Write write) {
  bilinear(c, a, b.matrix, write, [](Out c, In a, In b, Write write) { multiply(c, a, transposed(b), write); });
}

void multiply_elements(const Dual &c, double scale, const ConstDual &a, const ConstDual &b, Write write) {
  bilinear(c, a, b, write, [scale](Out c, In a, In b, Write write) { multiply_elements(c, scale, a, b, write); });
}

void scale_elements(const Dual &c, double scale, const ConstDual &a, Write write) {
  if (c.values) scale_elements(c.value(), scale, a.value(), write);
  if (a.tangents)
    scale_elements(c.tangent(), scale, a.tangent(), write);
  else if (write == Write::replace)
    fill(c.tangent(), 0);
}

void divide_elements(const Dual &c, const ConstDual &a, const ConstDual &b) {
  divide_elements(c.value(), a.value(), b.value());
  copy(Dual(Matrix(nullptr, c.rows, c.cols, c.stride), c.tangents), a);
  if (b.tangents) multiply_elements(c.tangent(), -1, c.value(), b.tangent(), Write::add);
  divide_elements(c.tangent(), c.tangent(), b.value());
}

void apply(Function f, const Dual &y, const ConstDual &x) {
  apply(f, y.value(), x.value());
  if (x.tangents)
    times_slope(f, y.tangent(), x.value(), y.value(), x.tangent());
  else
    fill(y.tangent(), 0);
}

} // namespace nodal
