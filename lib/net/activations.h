// Kernels that apply one function to every node.
#pragma once

#include "lib/net/kernel.h"

namespace nodal {

// For first derivatives it may work in place, with the same rows as source and destination, unless
// derivatives_need_argument(function).
const Kernel &activation_kernel(Function function);

// An activation given as scalar functions by a program. Without `bend`, the second derivative is 0.
class ScalarActivation final : public Kernel {
public:
  struct Functions {
    double (*value)(double x);
    double (*slope)(double x, double y);
    double (*bend)(double x, double y, double slope);

    bool operator==(const Functions &) const = default;
  };

  explicit ScalarActivation(Functions functions)
      : Kernel({.activation = true, .ordered = true}), functions_(functions) {}

  void forward(const Forward<Values> &io) const override;
  void forward(const Forward<Tangents> &io) const override;
  void backward(const Backward<Values> &io) const override;
  void backward(const Backward<Tangents> &io) const override;

private:
  Functions functions_;
};

} // namespace nodal
