// One rank-one update for each row.
#include "lib/train/inverse_update.h"

#include "lib/linalg/elementwise.h"
#include "lib/linalg/product.h"

#include <vector>

namespace nodal {

void update_inverse(const Matrix &inverse, const ConstMatrix &rows) {
  std::vector<double> u(rows.cols);
  for (size_t j = 0; j < rows.rows; j++) {
    multiply(as_column(u), inverse, as_column(rows.row(j)), Write::replace);
    double factor = -1 / (1 + dot(rows.row(j), u));
    for (size_t i = 0; i < u.size(); i++) add(inverse.row(i), u, factor * u[i]);
  }
}

} // namespace nodal
