// Second derivatives by central differences of a gradient.
#pragma once

#include "lib/base/function_ref.h"
#include "lib/linalg/matrix.h"

namespace nodal {

// Stores the gradient at w in g. The functions below never call it at the centre, so the caller may have weights to
// put back afterwards.
using GradientAt = FunctionRef<void(ConstVector w, Vector g)>;

// product = H v, from the gradients at w ± step v.
void hessian_product_by_differences(Vector product, ConstVector w, ConstVector v, double step, GradientAt gradient);

// The whole symmetric matrix, or its diagonal, from two gradients for each weight. A step of 0 asks for steps scaled
// to each weight.
void hessian_by_differences(const Matrix &h, ConstVector w, double step, GradientAt gradient);
void hessian_diagonal_by_differences(Vector diagonal, ConstVector w, double step, GradientAt gradient);

} // namespace nodal
