// Tree kernels that reshape each pattern by a fixed formula. Those that are activations may work in place.
#pragma once

#include "lib/net/tree_kernel.h"

namespace nodal {

// y = a f(b x), for a function whose slope follows from its value.
class ScaledActivation final : public TreeKernel {
public:
  ScaledActivation(Function function, double a, double b)
      : TreeKernel({.activation = true}), function(function), a(a), b(b) {}

  void forward(const Forward<Values> &operands) const override;
  void backward(const Backward<Values> &operands) const override;

  Function function;
  double a, b;
};

// y_i = a_i exp(-x_i² / 2v_i²), with all of a before all of v. Below the floor, v_i² counts as that constant.
const Kernel &gaussian_kernel();
inline constexpr double gaussian_variance_floor = 1e-6;

const Kernel &affine_kernel();    // y_i = a_i x_i + b_i, with all of a before all of b
const Kernel &softmax_kernel();   // an activation
const Kernel &quadric_kernel();   // x_i x_j for i <= j, with i varying slowest
const Kernel &prototype_kernel(); // y_j = |x - w_j|, whose slope is 0 where they meet

// dx = y ∘ (dy - y·dy) in each column, for y = softmax(x). dx may be dy, and y one column for all.
void softmax_backward(const Matrix &dx, const ConstMatrix &y, const ConstMatrix &dy, Scratch &scratch);

} // namespace nodal
