#include "capi/nodelib/nn/user_link.h"

#include "lib/base/error.h"
#include "lib/text/files.h"

namespace nodal::nodelib {

// The callbacks fill in the link's own arrays, wherever the pass wants the result.
template <class Calls> void UserLink::collect(Role role, const Matrix &wanted, const Calls &calls) const {
  const Matrix own = as_column(link_.block(role));
  const bool elsewhere = wanted && wanted.data != own.data;
  if (elsewhere) fill(own, 0);
  for (NN_LAYER &source : Ends{link_.source}) calls(source);
  if (elsewhere) add(wanted, own);
}

void UserLink::forward(const Forward<Values> &) const { link_.nfunc->forward(&nn_, &link_, &destination_); }

void UserLink::forward(const Forward<Tangents> &operands) const {
  const Matrix own = as_column(link_.block(Role::direction));
  if (!operands.w.tangents)
    fill(own, 0);
  else if (operands.w.tangents != own.data)
    copy(own, operands.w.tangent());
  if (link_.nfunc->Rforward) link_.nfunc->Rforward(&nn_, &link_, &destination_);
}

void UserLink::backward(const Backward<Values> &operands) const {
  if (!earliest_) return;
  collect(Role::gradient, operands.dw, [&](NN_LAYER &source) {
    if (!source.need_grads && !link_.need_grads && !nn_.need_all_grads) return;
    if (!link_.nfunc->backward)
      fail(Fault::argument, "net function %s has no backward", quoted(link_.nfunc->name).c_str());
    link_.nfunc->backward(&nn_, &link_, &source);
  });
}

void UserLink::backward(const Backward<Tangents> &operands) const {
  if (!earliest_ || !link_.nfunc->Rbackward) return;
  collect(Role::gradient_tangent, operands.dw.tangent(),
          [&](NN_LAYER &source) { link_.nfunc->Rbackward(&nn_, &link_, &source); });
}

} // namespace nodal::nodelib
