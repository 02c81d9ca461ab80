// One node's parameters. Programs write to them at any time, so nothing here is ever cached.
#pragma once

#include "capi/gnn/vectors.h"

#include <libgnn/gnn_phandle.h>

namespace nodal::gnn {

inline Vector weights(const gnn_phandle &handle) { return elements(*handle.w); }
inline Vector gradient(const gnn_phandle &handle) { return elements(*handle.dw); }
inline std::span<int> flags(const gnn_phandle &handle) { return {handle.f->data, handle.f->size}; } // not 0: frozen

void set_frozen(gnn_phandle &handle, size_t i, bool frozen);
size_t count_free(gnn_phandle &handle);
bool any_frozen(const gnn_phandle &handle);
void zero_frozen(const gnn_phandle &handle, Matrix column); // with a row for each parameter
inline void zero_frozen_gradient(gnn_phandle &handle) { zero_frozen(handle, column(*handle.dw)); }

// One reference to a handle.
struct Unref {
  void operator()(gnn_phandle *handle) const;
};
using Handle = std::unique_ptr<gnn_phandle, Unref>;

Handle new_handle(size_t size);
inline Handle reference(gnn_phandle &handle) {
  handle.rc++;
  return Handle(&handle);
}

} // namespace nodal::gnn
