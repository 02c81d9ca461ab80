// A bundle's parameters as one vector: values, gradient and flags, through gnn_pbundle_* and gnn_node_param_*.
#include "capi/gnn/nodes/node.h"

#include "lib/linalg/elementwise.h"

#include <algorithm>

namespace nodal::gnn {
namespace {

// Calls body(handle, part) for each handle, with its rows of the column.
template <class Column, class Body> void for_parts(const gnn_pbundle &bundle, const Column &column, const Body &body) {
  size_t first = 0;
  for (gnn_phandle &handle : Handles(bundle)) {
    body(handle, column.row_block(first, handle.l));
    first += handle.l;
  }
}

} // namespace

size_t parameter_count(const gnn_pbundle &bundle) {
  size_t count = 0;
  for (const gnn_phandle &handle : Handles(bundle)) count += handle.l;
  return count;
}

void gather_weights(const gnn_pbundle &bundle, const Matrix &to) {
  for_parts(bundle, to, [](gnn_phandle &handle, const Matrix &part) { copy(part, column(*handle.w)); });
}

void scatter_weights(const gnn_pbundle &bundle, const ConstMatrix &from) {
  for_parts(bundle, from, [](gnn_phandle &handle, const ConstMatrix &part) { copy(column(*handle.w), part); });
}

void gather_gradient(const gnn_pbundle &bundle, const Matrix &to) {
  for_parts(bundle, to, [](gnn_phandle &handle, const Matrix &part) {
    copy(part, column(*handle.dw));
    zero_frozen(handle, part);
  });
}

void scatter_gradient(const gnn_pbundle &bundle, const ConstMatrix &from) {
  for_parts(bundle, from, [](gnn_phandle &handle, const ConstMatrix &part) { copy(column(*handle.dw), part); });
}

void gather_flags(const gnn_pbundle &bundle, const View<int> &to) {
  for_parts(bundle, to, [](gnn_phandle &handle, View<int> part) {
    const int *frozen = flags(handle).data();
    for (size_t i = 0; i < part.rows; i++) part(i, 0) = frozen[i] != 0;
  });
}

void scatter_flags(const gnn_pbundle &bundle, const View<const int> &from) {
  for_parts(bundle, from, [](gnn_phandle &handle, View<const int> part) {
    for (size_t i = 0; i < part.rows; i++) set_frozen(handle, i, part(i, 0) != 0);
  });
}

void clear_gradient(const gnn_pbundle &bundle) {
  for (gnn_phandle &handle : Handles(bundle)) std::fill_n(gradient(handle).data(), handle.l, 0.0);
}

Parameter parameter_at(const gnn_pbundle &bundle, size_t i) {
  index_arg("the parameter's index", i, parameter_count(bundle));
  const gnn_pbundle *cell = bundle.next;
  for (; i >= cell->ph->l; cell = cell->next) i -= cell->ph->l;
  return {*cell->ph, i};
}

} // namespace nodal::gnn

using namespace nodal::gnn;

static const gnn_pbundle &bundle_of(const gnn_pbundle *pb) { return bundle_arg(pb); }
static const gnn_pbundle &bundle_of(const gnn_node *node) { return *node_arg(node).pb; }

// Gathers or scatters a whole vector.
template <class Owner, class GslVector, class Move>
static int transfer(const char *function, Owner *owner, GslVector *vector, const Move &move) {
  return guarded(function, [&] {
    const gnn_pbundle &bundle = bundle_of(owner);
    move(bundle, column_arg("the vector", vector, parameter_count(bundle)));
  });
}

template <class T, class Scatter>
static int set_all(const char *function, gnn_pbundle *pb, const T value, const Scatter &scatter) {
  return guarded(function, [&] { scatter(*pb, {&value, parameter_count(bundle_arg(pb)), 1, 0}); });
}

int gnn_pbundle_get_size(gnn_pbundle *pb) {
  return guarded(__func__, -1, [&] { return static_cast<int>(parameter_count(bundle_of(pb))); });
}

int gnn_pbundle_get_n_free(gnn_pbundle *pb) {
  return guarded(__func__, -1, [&] {
    size_t count = 0;
    for (gnn_phandle &handle : Handles(bundle_of(pb))) count += count_free(handle);
    return static_cast<int>(count);
  });
}

int gnn_pbundle_get_w(gnn_pbundle *pb, gsl_vector *w) { return transfer(__func__, pb, w, gather_weights); }
int gnn_pbundle_set_w(gnn_pbundle *pb, const gsl_vector *w) { return transfer(__func__, pb, w, scatter_weights); }
int gnn_pbundle_set_w_all(gnn_pbundle *pb, double wi) { return set_all(__func__, pb, wi, scatter_weights); }

double gnn_pbundle_get_w_at(gnn_pbundle *pb, size_t i) {
  return guarded(__func__, 0.0, [&] { return parameter_at(bundle_of(pb), i).weight(); });
}

int gnn_pbundle_set_w_at(gnn_pbundle *pb, size_t i, double wi) {
  return guarded(__func__, [&] { parameter_at(bundle_of(pb), i).weight() = wi; });
}

int gnn_pbundle_get_dw(gnn_pbundle *pb, gsl_vector *dw) { return transfer(__func__, pb, dw, gather_gradient); }
int gnn_pbundle_set_dw(gnn_pbundle *pb, const gsl_vector *dw) { return transfer(__func__, pb, dw, scatter_gradient); }
int gnn_pbundle_set_dw_all(gnn_pbundle *pb, double dwi) { return set_all(__func__, pb, dwi, scatter_gradient); }

double gnn_pbundle_get_dw_at(gnn_pbundle *pb, size_t i) {
  return guarded(__func__, 0.0, [&] { return parameter_at(bundle_of(pb), i).free_slope(); });
}

int gnn_pbundle_set_dw_at(gnn_pbundle *pb, size_t i, double dwi) {
  return guarded(__func__, [&] { parameter_at(bundle_of(pb), i).slope() = dwi; });
}

int gnn_pbundle_get_f(gnn_pbundle *pb, gsl_vector_int *f) { return transfer(__func__, pb, f, gather_flags); }
int gnn_pbundle_set_f(gnn_pbundle *pb, const gsl_vector_int *f) { return transfer(__func__, pb, f, scatter_flags); }
int gnn_pbundle_set_f_all(gnn_pbundle *pb, int fi) { return set_all(__func__, pb, fi, scatter_flags); }

int gnn_pbundle_get_f_at(gnn_pbundle *pb, size_t i) {
  return guarded(__func__, -1, [&] { return int{parameter_at(bundle_of(pb), i).frozen()}; });
}

int gnn_pbundle_set_f_at(gnn_pbundle *pb, size_t i, int fi) {
  return guarded(__func__, [&] { parameter_at(bundle_of(pb), i).freeze(fi != 0); });
}

int gnn_node_param_get_size(gnn_node *node) {
  return guarded(__func__, -1, [&] { return static_cast<int>(parameter_count(bundle_of(node))); });
}

int gnn_node_param_get(gnn_node *node, gsl_vector *w) { return transfer(__func__, node, w, gather_weights); }
int gnn_node_param_set(gnn_node *node, const gsl_vector *w) { return transfer(__func__, node, w, scatter_weights); }

int gnn_node_param_freeze_flags_get(gnn_node *node, gsl_vector_int *f) {
  return transfer(__func__, node, f, gather_flags);
}

int gnn_node_param_freeze_flags_set(gnn_node *node, const gsl_vector_int *f) {
  return transfer(__func__, node, f, scatter_flags);
}

int gnn_node_param_freeze(gnn_node *node, int i) {
  return guarded(__func__, [&] { parameter_at(bundle_of(node), i).freeze(true); });
}

int gnn_node_param_unfreeze(gnn_node *node, int i) {
  return guarded(__func__, [&] { parameter_at(bundle_of(node), i).freeze(false); });
}

int gnn_node_param_is_frozen(gnn_node *node, int i) {
  return guarded(__func__, -1, [&] { return int{parameter_at(bundle_of(node), i).frozen()}; });
}
