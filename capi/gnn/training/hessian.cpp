// Hessians by differences of the gradient, and their outer-product approximation.
#include "capi/gnn/training/dataset.h"
#include "capi/gnn/training/line.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/product.h"
#include "lib/train/differences.h"
#include "lib/train/inverse_update.h"

#include <libgnn/gnn_hessian.h>

#include <algorithm>

namespace nodal::gnn {
namespace {

Matrix square_arg(gsl_matrix *h, size_t size) {
  if (required("H", h).size1 != size || h->size2 != size)
    fail(Fault::argument, "H is %zu by %zu, but there are %zu parameters", h->size1, h->size2, size);
  return view(*h);
}

// The gradient over all patterns near a line's origin, to which the node returns however the differences end.
class Neighbourhood {
public:
  explicit Neighbourhood(gnn_line &line)
      : grad_(grad_arg(line.grad)), bundle_(grad_.parameters()), origin_(elements(*line.w)) {}
  ~Neighbourhood() { move_to(origin_); }
  Neighbourhood(const Neighbourhood &) = delete;
  Neighbourhood &operator=(const Neighbourhood &) = delete;

  void operator()(ConstVector w, Vector g) const {
    move_to(w);
    grad_.evaluate({0, grad_.P}, {.by_parameters = true});
    std::copy_n(grad_.mdw->data, g.size(), g.data());
  }

private:
  void move_to(ConstVector w) const {
    set_free_parameters(bundle_, [&](size_t i) { return w[i]; });
  }

  Grad &grad_;
  const gnn_pbundle &bundle_;
  ConstVector origin_;
};

// Row j is the gradient of output j for pattern k, times the root of the pattern's weight.
Matrix weighted_jacobian(Grad &grad, size_t k, Buffer &room) {
  grad.parameters();
  Matrix jacobian = room.matrix(grad.m, grad.l);
  auto [x, t, weight] = pattern(*grad.data, k);
  check_weight(weight, k);
  evaluate_f(*grad.node, *x, *grad.y);
  if (weight == 0) { // its input may be NaN
    fill(jacobian, 0);
    return jacobian;
  }
  for (size_t j = 0; j < grad.m; j++) {
    gsl_vector_set_zero(grad.dy);
    grad.dy->data[j] = std::sqrt(weight);
    evaluate_init(*grad.node);
    evaluate_dx(*grad.node, *grad.dy, *grad.dx);
    evaluate_dw(*grad.node, as_column(jacobian.row(j)));
  }
  return jacobian;
}

void store(const Matrix &column, const std::vector<double> &values) {
  if (!values.empty()) copy(column, as_column(values));
}

} // namespace
} // namespace nodal::gnn

using namespace nodal;
using namespace nodal::gnn;

int gnn_hessian_vector_mult(gnn_line *line, const gsl_vector *v, gsl_vector *vH, double eps) {
  return guarded(__func__, [&] {
    size_t size = line_arg(line).w->size;
    Matrix result = column_arg("vH", vH, size);
    std::vector<double> direction(size), product(size);
    copy_to_row(direction, vector_arg("v", v, size));
    positive_arg("eps", eps);
    hessian_product_by_differences(product, elements(*line->w), direction, eps, Neighbourhood(*line));
    store(result, product);
  });
}

int gnn_hessian_diagonal(gnn_line *line, gsl_vector *H, double eps) {
  return guarded(__func__, [&] {
    Matrix result = column_arg("H", H, line_arg(line).w->size);
    std::vector<double> diagonal(result.rows);
    positive_arg("eps", eps);
    hessian_diagonal_by_differences(diagonal, elements(*line->w), eps, Neighbourhood(*line));
    store(result, diagonal);
  });
}

int gnn_hessian_finite_differences(gnn_line *line, gsl_matrix *H, double eps) {
  return guarded(__func__, [&] {
    Matrix result = square_arg(H, line_arg(line).w->size);
    positive_arg("eps", eps);
    hessian_by_differences(result, elements(*line->w), eps, Neighbourhood(*line));
  });
}

int gnn_hessian_levenberg_marquadt_init(gnn_grad *grad, gsl_matrix *H) {
  return guarded(__func__, [&] { fill(square_arg(H, grad_arg(grad).l), 0); });
}

int gnn_hessian_levenberg_marquadt(gnn_grad *grad, gsl_matrix *H, size_t k) {
  return guarded(__func__, [&] {
    Matrix sum = square_arg(H, grad_arg(grad).l);
    Buffer room;
    Matrix jacobian = weighted_jacobian(grad_arg(grad), k, room);
    multiply(sum, transposed(jacobian), jacobian, Write::add);
  });
}

int gnn_hessian_inverse_init(gnn_grad *grad, gsl_matrix *H, double alpha) {
  return guarded(__func__, [&] {
    Matrix inverse = square_arg(H, grad_arg(grad).l);
    positive_arg("alpha", alpha);
    fill(inverse, 0);
    for (size_t i = 0; i < inverse.rows; i++) inverse(i, i) = 1 / alpha;
  });
}

int gnn_hessian_inverse(gnn_grad *grad, gsl_matrix *H, size_t k) {
  return guarded(__func__, [&] {
    Matrix inverse = square_arg(H, grad_arg(grad).l);
    Buffer room;
    update_inverse(inverse, weighted_jacobian(grad_arg(grad), k, room));
  });
}
