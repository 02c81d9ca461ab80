// Second-order information over a data set, by the trained weights. Sums are weighted and not divided by anything.
#pragma once

#include "lib/net/loss.h"
#include "lib/net/sweep.h"

namespace nodal {

// Column p of `jacobian` becomes the gradient of pattern p alone, for the output slopes that the tile holds.
void pattern_gradients(const Graph &graph, Batch &batch, const Matrix &jacobian);

// The Gauss-Newton matrix, in the lower triangle of b, and the gradient too unless that is empty.
LossSums gauss_newton(Sweep &sweep, const Job &job, const Loss &loss, const Matrix &b, Vector gradient = {});

// Row i of h becomes the exact Hessian times unit vector i. Not for softmax, or activations that work in place.
void hessian(Sweep &sweep, const Job &job, const Loss &loss, const Matrix &h);

} // namespace nodal
