// Matrices that carry a directional derivative, and the arithmetic of lib/linalg extended to them by the
// product and chain rules. A kernel written once in these terms also yields its second-order passes.
#pragma once

#include "lib/linalg/elementwise.h"
#include "lib/linalg/functions.h"
#include "lib/linalg/product.h"

namespace nodal {

// An operand without a tangent is a constant. A result without a value only has its tangent written.
template <class T> struct DualView {
  T *values = nullptr, *tangents = nullptr;
  size_t rows = 0, cols = 0, stride = 0;

  DualView() = default;
  DualView(const View<T> &value, T *tangents)
      : values(value.data), tangents(tangents), rows(value.rows), cols(value.cols), stride(value.stride) {}
  template <class Mutable>
    requires std::is_same_v<const Mutable, T>
  DualView(const DualView<Mutable> &other) : DualView(other.value(), other.tangents) {}
  template <class Any>
    requires std::is_const_v<T>
  DualView(const View<Any> &constant) : DualView(constant, nullptr) {}

  explicit operator bool() const { return values || tangents; }
  View<T> value() const { return {values, rows, cols, stride}; }
  View<T> tangent() const { return {tangents, rows, cols, stride}; }

  DualView row_block(size_t first, size_t count) const {
    return {value().row_block(first, count), tangent().row_block(first, count).data};
  }
  DualView reshaped(size_t new_rows, size_t new_cols) const { return {value().reshaped(new_rows, new_cols), tangents}; }
};

using Dual = DualView<double>;
using ConstDual = DualView<const double>;

template <class T> Transposed<ConstDual> transposed(const DualView<T> &matrix) { return {matrix}; }

// A result overlaps no operand.
void multiply(const Dual &c, const ConstDual &a, const ConstDual &b, Write write);
void multiply(const Dual &c, const Transposed<ConstDual> &a, const ConstDual &b, Write write);
void multiply(const Dual &c, const ConstDual &a, const Transposed<ConstDual> &b, Write write);
void multiply_elements(const Dual &c, double scale, const ConstDual &a, const ConstDual &b, Write write);
void scale_elements(const Dual &c, double scale, const ConstDual &a, Write write);
void divide_elements(const Dual &c, const ConstDual &a, const ConstDual &b); // c needs a value
void apply(Function f, const Dual &y, const ConstDual &x);                   // y needs a value

inline void copy(const Dual &c, const ConstDual &a) { scale_elements(c, 1, a, Write::replace); }
inline void add(const Dual &c, const ConstDual &a, double scale = 1) { scale_elements(c, scale, a, Write::add); }
inline void add(const Dual &c, double value) { add(c, ConstMatrix(&value, 1, 1)); }
inline void fill(const Dual &c, double value) { copy(c, ConstMatrix(&value, 1, 1)); }

} // namespace nodal
