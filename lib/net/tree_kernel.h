// The base of the kernels that only trees of nodes use.
#pragma once

#include "lib/base/error.h"
#include "lib/net/kernel.h"

namespace nodal {

// In a tree a kernel is the only reader of x and the only writer of y, so it replaces y and dx whatever `write` says.
// No interface asks a tree for exact second derivatives, so there are no passes over tangents.
class TreeKernel : public Kernel {
public:
  void forward(const Forward<Values> &) const override = 0;
  void backward(const Backward<Values> &) const override = 0;
  void forward(const Forward<Tangents> &) const final { refuse(); }
  void backward(const Backward<Tangents> &) const final { refuse(); }

protected:
  constexpr explicit TreeKernel(Traits traits = {}) : Kernel(traits) {}
  ~TreeKernel() = default;

private:
  [[noreturn]] static void refuse() { fail(Fault::argument, "this net has no exact second derivatives"); }
};

} // namespace nodal
