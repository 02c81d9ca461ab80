// A built-in node without children: one of the core's kernels, run on a tile of width 1.
#pragma once

#include "capi/gnn/nodes/builtin.h"
#include "lib/net/kernel.h"

namespace nodal::gnn {

// Whether the kernel's backward pass reads its output.
constexpr bool needs_output(Kind kind) {
  return kind == Kind::tanh || kind == Kind::logistic || kind == Kind::softmax || kind == Kind::prototype ||
         kind == Kind::gaussian;
}

class Leaf : public Behaviour {
public:
  Leaf(Builtin &self, const Kernel *kernel)
      : self_(self), kernel_(kernel), y_(needs_output(self.kind) ? new_vector(self.node.m) : nullptr) {}

  const Kernel *kernel() const { return kernel_; }

  void f(const gsl_vector &x, const gsl_vector &w, gsl_vector &y) final;
  void dx(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, gsl_vector &dx) final;
  void dw(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, gsl_vector &dw) final;

protected:
  Builtin &self_;
  const Kernel *kernel_;
  OwnedVector y_; // a copy, since the caller may reuse its own at once

private:
  Kernel::Direct direct_for(const gsl_vector &x, const gsl_vector &y) const {
    return x.stride == 1 && y.stride == 1 ? kernel_->direct(y.size) : Kernel::Direct();
  }
  void backward(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, const Matrix &dx, const Matrix &dw);

  Scratch scratch_;
};

// Part of a handle's values, gradient and flags, as GSL's vectors or matrices.
struct VectorViews {
  gsl_vector w, dw;
  gsl_vector_int f;
};
struct MatrixViews {
  gsl_matrix w, dw;
  gsl_matrix_int f;
};
VectorViews vector_views(const gnn_phandle &handle, size_t first, size_t count);
MatrixViews matrix_views(const gnn_phandle &handle, size_t rows, size_t cols);

// Draws the free parameters in order from [low, high), or makes them `low` if that is empty.
void randomise(gnn_phandle &handle, double low, double high);

} // namespace nodal::gnn
