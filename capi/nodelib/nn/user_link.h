// A program's net function as a step of a graph. It works on the net's own arrays, a pattern at a time.
#pragma once

#include "capi/nodelib/nn/link_arrays.h"
#include "lib/net/kernel.h"

namespace nodal::nodelib {

// One for each destination. The one that comes first in a pass does the backward calls for all, because by then
// every destination's slope is final.
class UserLink final : public Kernel {
public:
  UserLink(NN &nn, OwnedLink &link, NN_LAYER &destination, bool earliest)
      : Kernel({.ordered = true, .opaque = true}), nn_(nn), link_(link), destination_(destination),
        earliest_(earliest) {}

  void forward(const Forward<Values> &operands) const override;
  void forward(const Forward<Tangents> &operands) const override;
  void backward(const Backward<Values> &operands) const override;
  void backward(const Backward<Tangents> &operands) const override;

private:
  template <class Calls> void collect(Role role, const Matrix &wanted, const Calls &calls) const;

  NN &nn_;
  OwnedLink &link_;
  NN_LAYER &destination_;
  bool earliest_;
};

} // namespace nodal::nodelib
