// Runs a leaf's kernel on one pattern, and views its parameters.
#include "capi/gnn/nodes/leaf.h"

#include "capi/gnn/nodes/utilities.h"
#include "lib/base/shared_state.h"

#include <algorithm>
#include <cmath>

namespace nodal::gnn {

void Leaf::f(const gsl_vector &x, const gsl_vector &w, gsl_vector &y) {
  gsl_vector &result = y_ ? *y_ : y;
  const Kernel::Direct direct = direct_for(x, result);
  scratch_.reset();
  if (direct.function)
    direct.function->values(result.data, x.data, x.size);
  else if (direct.affine)
    multiply_vector(result.data, result.size, x.data, x.size, w.data, Write::replace);
  else
    kernel_->forward(Forward<Values>{column(x), {}, column(w), column(result), Write::replace, scratch_});
  if (y_) copy(column(y), column(*y_));
}

void Leaf::dx(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, gsl_vector &dx) {
  backward(x, w, dy, column(dx), {});
}

void Leaf::dw(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, gsl_vector &dw) {
  if (dw.size > 0) backward(x, w, dy, {}, column(dw));
}

void Leaf::backward(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, const Matrix &dx,
                    const Matrix &dw) {
  if (const Kernel::Direct direct = direct_for(x, dy); dx.stride <= 1 && dw.stride <= 1) {
    if (direct.function && dx) return direct.function->times_slope(dx.data, x.data, y_->data, dy.data, x.size);
    if (direct.affine)
      return multiply_vector_backward(dx.data, dw.data, dy.data, {x.data, w.data, dy.size, x.size, Write::replace});
  }
  scratch_.reset();
  Matrix y = y_ ? column(*y_) : Matrix(nullptr, dy.size, 1);
  kernel_->backward(Backward<Values>{column(x), {}, column(w), y, column(dy), dx, {}, dw, Write::replace, scratch_});
}

VectorViews vector_views(const gnn_phandle &handle, size_t first, size_t count) {
  auto part = [&]<class Whole>(const Whole *whole) { return Whole{count, 1, whole->data + first, whole->block, 0}; };
  return {part(handle.w), part(handle.dw), part(handle.f)};
}

MatrixViews matrix_views(const gnn_phandle &handle, size_t rows, size_t cols) {
  return {{rows, cols, cols, handle.w->data, handle.w->block, 0},
          {rows, cols, cols, handle.dw->data, handle.dw->block, 0},
          {rows, cols, cols, handle.f->data, handle.f->block, 0}};
}

void randomise(gnn_phandle &handle, double low, double high) {
  gsl_rng &generator = global_generator();
  const SharedStateLock lock;
  double highest = std::nextafter(high, low); // rounding could reach `high` itself
  for (size_t i = 0; i < handle.l; i++)
    if (!flags(handle)[i]) weights(handle)[i] = std::min(std::lerp(low, high, gsl_rng_uniform(&generator)), highest);
}

} // namespace nodal::gnn
