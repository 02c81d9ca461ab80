// The squared distances from patterns to centres, with their derivatives: the heart of every radial kernel.
#pragma once

#include "lib/net/kernel.h"

namespace nodal {

// d(j, p) = |x(p) - centre j|², where a centre is a row. d needs a value.
inline void distances(const Matrix &d, const ConstMatrix &centres, const ConstMatrix &x, Scratch &) {
  squared_distances(d, centres, x);
}
void distances(const Dual &d, const ConstDual &centres, const ConstDual &x, Scratch &scratch);

// Carries dd, the error's derivative by those distances, back to operands.dx and to the first rows of
// operands.dw. The centres are the first of operands.w.
template <class Mode> void distances_backward(const Backward<Mode> &operands, const typename Mode::In &dd);

} // namespace nodal
