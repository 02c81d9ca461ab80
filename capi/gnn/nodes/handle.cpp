// Parameter handles: gnn_phandle_*.
#include "capi/gnn/nodes/handle.h"

#include <algorithm>
#include <climits>
#include <cstring>

namespace nodal::gnn {

Handle new_handle(size_t size) {
  if (size > INT_MAX) fail(Fault::argument, "%zu parameters are more than the limit of %d", size, INT_MAX);
  OwnedVector w = new_vector(size), dw = new_vector(size);
  OwnedFlags f = new_flags(size);
  Handle handle(allocate<gnn_phandle>());
  *handle = {1, size, size, phandle_update{}, w.release(), dw.release(), f.release()};
  return handle;
}

void Unref::operator()(gnn_phandle *handle) const {
  if (--handle->rc > 0) return;
  gsl_vector_free(handle->w);
  gsl_vector_free(handle->dw);
  gsl_vector_int_free(handle->f);
  std::free(handle);
}

void set_frozen(gnn_phandle &handle, size_t i, bool frozen) {
  flags(handle)[i] = frozen;
  handle.modified = static_cast<phandle_update>(PHandleCountFlags | PHandleUseFlags);
}

size_t count_free(gnn_phandle &handle) {
  std::span<int> frozen = flags(handle);
  return handle.free = std::count(frozen.begin(), frozen.end(), 0);
}

bool any_frozen(const gnn_phandle &handle) {
  // All are 0 if the first is, and each equals the next. memcmp runs at the processor's full width.
  std::span<int> frozen = flags(handle);
  return !frozen.empty() &&
         (frozen[0] || std::memcmp(frozen.data(), frozen.data() + 1, frozen.size_bytes() - sizeof(int)) != 0);
}

void zero_frozen(const gnn_phandle &handle, Matrix column) {
  if (!any_frozen(handle)) return;
  const int *frozen = flags(handle).data();
  for (size_t i = 0; i < column.rows; i++) column(i, 0) = frozen[i] ? 0 : column(i, 0);
}

} // namespace nodal::gnn

using namespace nodal::gnn;

static gnn_phandle &handle_arg(gnn_phandle *ph) { return required("the handle", ph); }

gnn_phandle *gnn_phandle_new(size_t size) {
  return guarded(__func__, nullptr, [&] { return new_handle(size).release(); });
}

int gnn_phandle_ref(gnn_phandle *ph) {
  return guarded(__func__, [&] { handle_arg(ph).rc++; });
}

int gnn_phandle_unref(gnn_phandle *ph) {
  return guarded(__func__, [&] { Unref()(&handle_arg(ph)); });
}

size_t gnn_phandle_get_size(gnn_phandle *ph) {
  return guarded(__func__, 0, [&] { return handle_arg(ph).l; });
}

size_t gnn_phandle_get_free(gnn_phandle *ph) {
  return guarded(__func__, 0, [&] { return count_free(handle_arg(ph)); });
}

gsl_vector *gnn_phandle_get_w(gnn_phandle *ph) {
  return guarded(__func__, nullptr, [&] { return handle_arg(ph).w; });
}

gsl_vector *gnn_phandle_get_dw(gnn_phandle *ph) {
  return guarded(__func__, nullptr, [&] { return handle_arg(ph).dw; });
}

gsl_vector_int *gnn_phandle_get_f(gnn_phandle *ph) {
  return guarded(__func__, nullptr, [&] { return handle_arg(ph).f; });
}

int gnn_phandle_update(gnn_phandle *ph) {
  return guarded(__func__, [&] {
    count_free(handle_arg(ph));
    zero_frozen_gradient(*ph);
    ph->modified = {};
  });
}
