// A kernel is one differentiable operation on a tile: a block of patterns with a row for each node and a column
// for each pattern. A single pattern is a tile of width 1, so there is no second implementation for it.
#pragma once

#include "lib/net/dual.h"

#include <vector>

namespace nodal {

// The two ways to run a kernel: for values, and for their derivatives along a direction, given the values.
struct Values {
  using In = ConstMatrix;
  using Out = Matrix;
};
struct Tangents {
  using In = ConstDual;
  using Out = Dual;
};

// Temporary matrices that last until the next step.
class Scratch {
public:
  template <class Mode = Values> typename Mode::Out take(size_t rows, size_t cols) {
    if constexpr (std::is_same_v<Mode, Tangents>)
      return {take(rows, cols), take(rows, cols).data};
    else {
      if (used_ == buffers_.size()) buffers_.emplace_back();
      return buffers_[used_++].matrix(rows, cols);
    }
  }
  void reset() { used_ = 0; }

private:
  std::vector<Buffer> buffers_;
  size_t used_ = 0;
};

// y = f(x, x2; w), or y += that. w is one column. Only a few kernels have x2.
// Over tangents, y comes without its value, except to an activation, which reads it.
template <class Mode> struct Forward {
  typename Mode::In x, x2, w;
  typename Mode::Out y;
  Write write;
  Scratch &scratch;
};

// From dy, the error's derivative by y, to those by the operands. `write` is for dx; dx2 and dw are added to.
// Each of the three is absent if it is not wanted. dw has a row for each weight, and either one column, for the
// sum over the patterns, or one for each pattern. y holds the other kernels' shares too, if it was added to.
template <class Mode> struct Backward {
  typename Mode::In x, x2, w, y, dy;
  typename Mode::Out dx, dx2, dw;
  Write write;
  Scratch &scratch;
};

class Kernel {
public:
  struct Traits {
    bool activation = false; // the only reader of x and the only writer of y, and always replaces
    bool ordered = false;    // keeps state or runs a program's code: tiles come in order, on the calling thread
    bool opaque = false;     // ignores its operands and works on a program's own arrays, a pattern at a time
  };

  const Traits traits;

  // For one pattern of a small net, describing the operands costs as much as the arithmetic. So the commonest
  // kernels also name the routines of lib/linalg that their passes come down to at width 1.
  struct Direct {
    const RowFunctions *function = nullptr;
    bool affine = false; // multiply_vector
  };
  virtual Direct direct(size_t /*rows*/) const { return {}; }

  virtual void forward(const Forward<Values> &) const = 0;
  virtual void forward(const Forward<Tangents> &) const = 0;
  virtual void backward(const Backward<Values> &) const = 0;
  virtual void backward(const Backward<Tangents> &) const = 0;

protected:
  constexpr explicit Kernel(Traits traits) : traits(traits) {}
  ~Kernel() = default;
};

// The kernel of a formula: a type with forward and backward, each a template over the mode.
template <class Formula> class KernelOf final : public Kernel {
public:
  constexpr explicit KernelOf(Formula formula = {}, Traits traits = {}) : Kernel(traits), formula_(formula) {}

  void forward(const Forward<Values> &operands) const override { formula_.forward(operands); }
  void forward(const Forward<Tangents> &operands) const override { formula_.forward(operands); }
  void backward(const Backward<Values> &operands) const override { formula_.backward(operands); }
  void backward(const Backward<Tangents> &operands) const override { formula_.backward(operands); }
  Direct direct(size_t) const override {
    if constexpr (requires { Formula::direct; }) return Formula::direct;
    return {};
  }

private:
  Formula formula_;
};

// dw(j n + i) += dy(j) x(i), for x of n rows: the gradient of a matrix of weights, in either form of dw.
template <class Out, class Left, class Right> void add_outer(const Out &dw, const Left &dy, const Right &x) {
  if (dw.stride == 1) return multiply(dw.reshaped(dy.rows, x.rows), dy, transposed(x), Write::add);
  for (size_t j = 0; j < dy.rows; j++)
    multiply_elements(dw.row_block(j * x.rows, x.rows), 1, dy.row_block(j, 1), x, Write::add);
}

} // namespace nodal
