// Widths and weights of local basis functions.
#include "lib/net/basis.h"

#include "lib/data/kmeans.h"
#include "lib/linalg/elementwise.h"

#include <algorithm>
#include <numbers>

namespace nodal {
namespace {

using std::numbers::sqrt2;

void find_widths(Vector widths, const ConstMatrix &centres, double spread, double stretch) {
  constexpr double lone_spacing = 1e20; // a centre with no neighbour gives a constant
  if (spread > 0) return fill(as_row(widths), spread);
  centre_spacings(widths, centres, lone_spacing);
  for (double &width : widths) width *= stretch * (spread == 0 ? 1 : -spread);
}

} // namespace

void set_euclidean_basis(Vector weights, const ConstMatrix &centres, double spread) {
  copy(Matrix(weights.data(), centres.rows, centres.cols), centres);
  find_widths(weights.last(centres.rows), centres, spread, 1);
}

void set_diagonal_basis(Vector weights, const ConstMatrix &centres, double spread) {
  const Matrix u(weights.data(), centres.rows, centres.cols), v(u.data + u.rows * u.cols, u.rows, u.cols);
  const Vector a = weights.last(centres.rows);
  find_widths(a, centres, spread, sqrt2);
  for (size_t i = 0; i < centres.rows; i++) {
    const double steepness = 1 / (sqrt2 * a[i] * a[i]);
    for (size_t j = 0; j < centres.cols; j++) u(i, j) = -2 * steepness * centres(i, j);
    std::fill_n(&v(i, 0), v.cols, steepness);
    a[i] = steepness * dot(centres.row(i), centres.row(i));
  }
}

} // namespace nodal
