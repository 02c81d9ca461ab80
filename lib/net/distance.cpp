#include "lib/net/distance.h"

#include <algorithm>

namespace nodal {
namespace {

ConstMatrix value_of(const ConstMatrix &matrix) { return matrix; }
ConstMatrix value_of(const ConstDual &matrix) { return matrix.value(); }

// The pattern if there is only one, and otherwise the centre closest to the first pattern: neither a stray centre
// nor a stray pattern can then draw the point away from all the rest.
const double *point_nearby(const ConstMatrix &centres, const ConstMatrix &x, Scratch &scratch) {
  if (x.stride == 1) return x.data;
  const Matrix first = scratch.take(x.rows, 1), squares = scratch.take(centres.rows, 1);
  transpose(first.reshaped(1, x.rows), x.col_block(0, 1));
  squared_distances(squares, centres, first);
  return &centres(std::min_element(squares.data, squares.data + squares.rows) - squares.data, 0);
}

// Derivatives of distances are matrix products, which would cancel far from the origin. So they are taken about a
// point nearby.
template <class Mode> struct Centred {
  typename Mode::Out centres, x; // both times -2

  Centred(const typename Mode::In &all_centres, const typename Mode::In &all_x, Scratch &scratch)
      : centres(scratch.take<Mode>(all_centres.rows, all_centres.cols)), x(scratch.take<Mode>(all_x.rows, all_x.cols)) {
    const double *origin = point_nearby(value_of(all_centres), value_of(all_x), scratch);
    scale_elements(centres, -2, all_centres, Write::replace);
    add(centres, ConstMatrix(origin, 1, x.rows), 2);
    scale_elements(x, -2, all_x, Write::replace);
    add(x, ConstMatrix(origin, x.rows, 1), 2);
  }
};

} // namespace

void distances(const Dual &d, const ConstDual &centres, const ConstDual &x, Scratch &scratch) {
  squared_distances(d.value(), centres.value(), x.value());

  // The tangent of |x|² - 2 x·u + |u|².
  const Centred<Tangents> centred(centres, x, scratch);
  const auto tangent_only = [&](size_t rows, size_t cols) {
    return Dual(Matrix(nullptr, rows, cols), scratch.take(rows, cols).data);
  };
  const Dual cross = tangent_only(d.rows, d.cols), by_pattern = tangent_only(1, d.cols),
             by_centre = tangent_only(d.rows, 1);
  multiply(cross, centred.centres, centred.x, Write::replace);
  multiply_elements(by_pattern, 0.25, centred.x, centred.x, Write::replace);
  multiply_elements(by_centre, 0.25, centred.centres, centred.centres, Write::replace);
  scale_elements(d.tangent(), -0.5, cross.tangent(), Write::replace);
  add(d.tangent(), by_pattern.tangent());
  add(d.tangent(), by_centre.tangent());
}

// dx(p) = 2 sum_j dd(j, p) (x(p) - u(j)) and du(j) = -2 sum_p dd(j, p) (x(p) - u(j)).
template <class Mode> void distances_backward(const Backward<Mode> &operands, const typename Mode::In &dd) {
  const size_t units = dd.rows, inputs = operands.x.rows;
  Scratch &scratch = operands.scratch;
  const Centred<Mode> centred(operands.w.reshaped(units, inputs), operands.x, scratch);

  if (operands.dx) {
    const auto by_pattern = scratch.take<Mode>(1, dd.cols);
    copy(by_pattern, dd);
    multiply(operands.dx, transposed(centred.centres), dd, operands.write);
    multiply_elements(operands.dx, -1, centred.x, by_pattern, Write::add);
  }
  if (!operands.dw) return;
  const auto du = operands.dw.row_block(0, units * inputs);
  add_outer(du, dd, centred.x);
  if (du.stride == 1) {
    const auto by_centre = scratch.take<Mode>(units, 1);
    copy(by_centre, dd);
    return multiply_elements(du.reshaped(units, inputs), -1, centred.centres, by_centre, Write::add);
  }
  for (size_t j = 0; j < units; j++)
    multiply_elements(du.row_block(j * inputs, inputs), -1, dd.row_block(j, 1),
                      centred.centres.row_block(j, 1).reshaped(inputs, 1), Write::add);
}

template void distances_backward(const Backward<Values> &, const ConstMatrix &);
template void distances_backward(const Backward<Tangents> &, const ConstDual &);

} // namespace nodal
