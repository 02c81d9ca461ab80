#include "capi/nodelib/nn/link_arrays.h"

#include "lib/linalg/elementwise.h"

#include <tuple>
#include <utility>

namespace nodal::nodelib {
namespace {

template <class Link> auto fields(Link &link, Role role) {
  switch (role) {
  case Role::weights: return std::tie(link.A, link.u, link.v, link.w, link.a, link.b);
  case Role::gradient: return std::tie(link.dA, link.du, link.dv, link.dw, link.da, link.db);
  case Role::direction: return std::tie(link.RA, link.Ru, link.Rv, link.Rw, link.Ra, link.Rb);
  default: return std::tie(link.RdA, link.Rdu, link.Rdv, link.Rdw, link.Rda, link.Rdb);
  }
}

} // namespace

std::array<ArrayShape, 6> array_shapes(const NN_LINK &link) {
  const size_t out = link.numout, in = link.numin;
  return {{{NN_WMATRIX, 'A', 3, {out, in, in}},
           {NN_WVECTOR_1, 'u', 2, {out, in, 1}},
           {NN_WVECTOR_2, 'v', 2, {out, in, 1}},
           {NN_WUSER, 'w', 2, {out, link.numaux, 1}},
           {NN_WSCALAR_1, 'a', 1, {out, 1, 1}},
           {NN_WSCALAR_2, 'b', 1, {out, 1, 1}}}};
}

std::array<double *, 6> array_starts(const NN_LINK &link, Role role) {
  const auto [A, u, v, w, a, b] = fields(link, role);
  return {A ? A[0][0] : nullptr, u ? u[0] : nullptr, v ? v[0] : nullptr, w ? w[0] : nullptr, a, b};
}

double count_weights(const NN_LINK &link, int bits) {
  double count = 0;
  for (const auto &[bit, letter, rank, extents] : array_shapes(link))
    if (bits & bit) count += static_cast<double>(extents[0]) * extents[1] * extents[2];
  return count;
}

void OwnedLink::allocate() {
  blocks_ = storage_.matrix(std::size(roles), (numweights + 7) / 8 * 8).col_block(0, numweights);
  fill(blocks_, 0);

  const auto shapes = array_shapes(*this);
  const auto row_count = [](const ArrayShape &shape) {
    return shape.extents[0] * (shape.rank == 3 ? shape.extents[1] : 1);
  };
  size_t rows = 0;
  for (const ArrayShape &shape : shapes) rows += array_bits & shape.bit && shape.rank > 1 ? row_count(shape) : 0;
  // The last entry of each table spares an empty array a dangling pointer.
  rows_.resize(std::size(roles) * rows + 1);
  planes_.resize((array_bits & NN_WMATRIX ? std::size(roles) * numout : 0) + 1, rows_.data());

  double **next_row = rows_.data(), ***next_plane = planes_.data();
  for (const Role role : roles) {
    double *next = block(role).data();
    const auto take_values = [&](const ArrayShape &shape) {
      return array_bits & shape.bit ? std::exchange(next, next + shape.size()) : nullptr;
    };
    const auto take_rows = [&](const ArrayShape &shape) -> double ** {
      double *const values = take_values(shape);
      if (!values) return nullptr;
      for (size_t i = 0; i < row_count(shape); i++) next_row[i] = values + i * shape.extents[shape.rank - 1];
      return std::exchange(next_row, next_row + row_count(shape));
    };
    auto [A, u, v, w, a, b] = fields<NN_LINK>(*this, role);
    if (double **const matrix_rows = take_rows(shapes[0])) {
      A = std::exchange(next_plane, next_plane + numout);
      for (size_t i = 0; i < numout; i++) A[i] = matrix_rows + i * numin;
    }
    u = take_rows(shapes[1]), v = take_rows(shapes[2]), w = take_rows(shapes[3]);
    a = take_values(shapes[4]), b = take_values(shapes[5]);
  }
}

} // namespace nodal::nodelib
