// Several handles, seen as one vector.
#pragma once

#include "capi/gnn/nodes/handle.h"

#include <libgnn/gnn_pbundle.h>

namespace nodal::gnn {

struct DestroyBundle {
  void operator()(gnn_pbundle *bundle) const;
};
using Bundle = std::unique_ptr<gnn_pbundle, DestroyBundle>;

template <class List> List &bundle_arg(List *bundle) { return required("the bundle", bundle); }

// A handle that is listed several times is counted, and stands at its first place.
Bundle new_bundle(std::span<gnn_phandle *const> members = {});

// For `for (gnn_phandle &handle : Handles(bundle))`, in the order of the vector.
class Handles {
public:
  struct Iterator {
    const gnn_pbundle *cell;

    gnn_phandle &operator*() const { return *cell->ph; }
    void operator++() { cell = cell->next; }
    bool operator==(const Iterator &) const = default;
  };

  explicit Handles(const gnn_pbundle &bundle) : first_(bundle.next) {}
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {nullptr}; }

private:
  const gnn_pbundle *first_;
};

size_t parameter_count(const gnn_pbundle &bundle); // frozen ones too

// Each takes a column with a row for every parameter: column(gsl_vector) or as_column(range).
void gather_weights(const gnn_pbundle &bundle, const Matrix &to);
void scatter_weights(const gnn_pbundle &bundle, const ConstMatrix &from);
void gather_gradient(const gnn_pbundle &bundle, const Matrix &to); // 0 where frozen
void scatter_gradient(const gnn_pbundle &bundle, const ConstMatrix &from);
void gather_flags(const gnn_pbundle &bundle, const View<int> &to); // 0 or 1
void scatter_flags(const gnn_pbundle &bundle, const View<const int> &from);

void clear_gradient(const gnn_pbundle &bundle);

// Where an index of the vector lies. Checks it.
struct Parameter {
  gnn_phandle &handle;
  size_t index;

  double &weight() const { return weights(handle)[index]; }
  double &slope() const { return gradient(handle)[index]; }
  double free_slope() const { return frozen() ? 0 : slope(); }
  bool frozen() const { return flags(handle)[index] != 0; }
  void freeze(bool frozen) const { set_frozen(handle, index, frozen); }
};
Parameter parameter_at(const gnn_pbundle &bundle, size_t i);

} // namespace nodal::gnn
