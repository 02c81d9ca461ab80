// Data sets: reading any of them a pattern at a time, and what the built-in ones are made of.
#pragma once

#include "capi/gnn/training/input.h"

#include <libgnn/gnn_dataset_view.h>
#include <libgnn/gnn_random_order.h>
#include <libgnn/gnn_simple_set.h>

namespace nodal::gnn {

// The vectors last until the next call on the set.
struct Pattern {
  gsl_vector *x = nullptr, *t = nullptr;
  double weight = 1;
};

// Through the stored callback. Checks k, and that vectors of the right lengths came back.
Pattern pattern(gnn_dataset &set, size_t k);

// Throws unless pattern k's weight is fit to take a mean with.
inline void check_weight(double weight, size_t k) {
  if (!(weight >= 0 && weight < INFINITY)) fail(Fault::argument, "pattern %zu has a weight of %g", k, weight);
}

// The get callbacks of the built-in kinds.
int get_from_inputs(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p);
int get_from_view(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p);
int get_from_order(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p);

// Where pattern k of a view or a random order lies in its source.
inline size_t source_index(const gnn_dataset_view &view, size_t k) { return view.start + k * view.stride; }
inline size_t source_index(const gnn_random_order &order, size_t k) {
  return order.perm->data[index_arg("the pattern", k, order.perm->size)];
}

} // namespace nodal::gnn
