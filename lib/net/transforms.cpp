// The formulas of the tree kernels that reshape each pattern.
#include "lib/net/transforms.h"

#include "lib/net/distance.h"
#include "lib/net/loss.h"

#include <cmath>

namespace nodal {
namespace {

template <class M> M first_half(const M &matrix) { return matrix.row_block(0, matrix.rows / 2); }
template <class M> M second_half(const M &matrix) { return matrix.row_block(matrix.rows / 2, matrix.rows / 2); }

struct Affine final : TreeKernel {
  void forward(const Forward<Values> &op) const override {
    multiply_elements(op.y, 1, first_half(op.w), op.x, Write::replace);
    add(op.y, second_half(op.w));
  }

  void backward(const Backward<Values> &op) const override {
    if (op.dx) multiply_elements(op.dx, 1, first_half(op.w), op.dy, Write::replace);
    if (!op.dw) return;
    multiply_elements(first_half(op.dw), 1, op.dy, op.x, Write::add);
    add(second_half(op.dw), op.dy);
  }
};

// In terms of z = x / (√2 |v|), y = a exp(-z²).
struct Gaussian final : TreeKernel {
  static bool floored(double v) { return v * v < gaussian_variance_floor; }

  template <class Formula> static Matrix for_each_width(const ConstMatrix &w, Scratch &scratch, Formula formula) {
    ConstMatrix widths = second_half(w);
    Matrix results = scratch.take(widths.rows, 1);
    for (size_t i = 0; i < widths.rows; i++) results(i, 0) = formula(widths(i, 0));
    return results;
  }

  static Matrix z_over_x(const ConstMatrix &w, Scratch &scratch) {
    return for_each_width(w, scratch, [](double v) {
      return std::sqrt(0.5) / (floored(v) ? std::sqrt(gaussian_variance_floor) : std::abs(v));
    });
  }

  void forward(const Forward<Values> &op) const override {
    multiply_elements(op.y, 1, z_over_x(op.w, op.scratch), op.x, Write::replace);
    apply(Function::gauss, op.y, op.y);
    multiply_elements(op.y, 1, first_half(op.w), op.y, Write::replace);
  }

  void backward(const Backward<Values> &op) const override {
    Matrix scale = z_over_x(op.w, op.scratch);
    Matrix z = op.scratch.take(op.x.rows, op.x.cols), dz = op.scratch.take(op.x.rows, op.x.cols);
    multiply_elements(z, 1, scale, op.x, Write::replace);
    multiply_elements(dz, -2, op.dy, op.y, Write::replace);
    multiply_elements(dz, 1, dz, z, Write::replace);
    if (op.dx) multiply_elements(op.dx, 1, scale, dz, Write::replace);
    if (!op.dw) return;

    Matrix inverse = for_each_width(op.w, op.scratch, [](double v) { return floored(v) ? 0 : 1 / v; });
    multiply_elements(dz, 1, dz, z, Write::replace);
    multiply_elements(second_half(op.dw), -1, inverse, dz, Write::add);
    apply(Function::gauss, z, z); // afresh, since an amplitude of 0 leaves no trace of it in y
    multiply_elements(first_half(op.dw), 1, op.dy, z, Write::add);
  }
};

struct Softmax final : TreeKernel {
  constexpr Softmax() : TreeKernel({.activation = true}) {}

  void forward(const Forward<Values> &op) const override { softmax(op.y, op.x, op.scratch); }

  void backward(const Backward<Values> &op) const override {
    if (op.dx) softmax_backward(op.dx, op.y, op.dy, op.scratch);
  }
};

// Input i heads a run of outputs: its products with itself and with each later input.
struct Quadric final : TreeKernel {
  void forward(const Forward<Values> &op) const override {
    for (size_t i = 0, first = 0, run = op.x.rows; run > 0; i++, first += run--)
      multiply_elements(op.y.row_block(first, run), 1, op.x.row_block(i, 1), op.x.row_block(i, run), Write::replace);
  }

  void backward(const Backward<Values> &op) const override {
    if (!op.dx) return;
    for (size_t i = 0, first = 0, run = op.x.rows; run > 0; i++, first += run--) {
      ConstMatrix dy = op.dy.row_block(first, run);
      multiply_elements(op.dx.row_block(i, run), 1, dy, op.x.row_block(i, 1), i ? Write::add : Write::replace);
      multiply_elements(op.dx.row_block(i, 1), 1, dy, op.x.row_block(i, run), Write::add);
    }
  }
};

struct Prototype final : TreeKernel {
  void forward(const Forward<Values> &op) const override {
    distances(op.y, op.w.reshaped(op.y.rows, op.x.rows), op.x, op.scratch);
    apply(Function::sqrt, op.y, op.y);
  }

  void backward(const Backward<Values> &op) const override {
    Matrix by_square = op.scratch.take(op.y.rows, op.y.cols);
    times_slope(Function::sqrt, by_square, op.y, op.y, op.dy);
    distances_backward(op, by_square);
  }
};

constexpr Gaussian gaussian;
constexpr Affine affine;
constexpr Softmax softmax_activation;
constexpr Quadric quadric;
constexpr Prototype prototype;

} // namespace

void ScaledActivation::forward(const Forward<Values> &operands) const {
  const Matrix &y = operands.y;
  scale_elements(y, b, operands.x, Write::replace);
  apply(function, y, y);
  scale_elements(y, a, y, Write::replace);
}

void ScaledActivation::backward(const Backward<Values> &operands) const {
  const Matrix &dx = operands.dx;
  if (!dx) return;
  Matrix unscaled = operands.scratch.take(dx.rows, dx.cols);
  scale_elements(unscaled, std::isnormal(a) ? 1 / a : 0, operands.y, Write::replace);
  times_slope(function, dx, unscaled, unscaled, operands.dy);
  scale_elements(dx, a * b, dx, Write::replace);
}

void softmax_backward(const Matrix &dx, const ConstMatrix &y, const ConstMatrix &dy, Scratch &scratch) {
  Matrix mean = scratch.take(1, dy.cols);
  multiply_elements(mean, 1, y, dy, Write::replace);
  multiply_elements(dx, 1, y, dy, Write::replace);
  multiply_elements(dx, -1, y, mean, Write::add);
}

const Kernel &gaussian_kernel() { return gaussian; }
const Kernel &affine_kernel() { return affine; }
const Kernel &softmax_kernel() { return softmax_activation; }
const Kernel &quadric_kernel() { return quadric; }
const Kernel &prototype_kernel() { return prototype; }

} // namespace nodal
