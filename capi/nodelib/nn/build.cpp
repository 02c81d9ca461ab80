// Making, changing and destroying nets, and their weights as one vector.
#include "capi/nodelib/nn/net.h"
#include "capi/nodelib/support/random.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/format.h"

#include <algorithm>
#include <climits>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

int index(unsigned value) { return static_cast<int>(std::min<unsigned>(value, INT_MAX)); }

void get(const char *function, NN *nn, Role role, double *flat) {
  guarded(function, [&] { net_of(nn).gather(role, net_of(nn).numweights ? non_null(flat, "the array") : flat); });
}

void set(const char *function, NN *nn, Role role, const double *flat) {
  guarded(function, [&] { net_of(nn).scatter(role, net_of(nn).numweights ? non_null(flat, "the array") : flat); });
}

} // namespace

NN *nn_create(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NN *const nn = guarded_pointer(
      __func__, [&] { return new Net(parse_shape(vformat(non_null(format, "the format"), arguments))); });
  va_end(arguments);
  return nn;
}

NN_LINK *nn_link(NN *nn, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NN_LINK *const link = guarded_pointer(
      __func__, [&] { return &net_of(nn).add_link(vformat(non_null(format, "the format"), arguments)); });
  va_end(arguments);
  return link;
}

NN_ACTFUNC *nn_set_actfunc(NN *nn, unsigned layer, unsigned slab, const char *name) {
  return guarded_pointer(__func__, [&] { return net_of(nn).set_activation({index(layer), index(slab)}, name); });
}

void nn_destroy(NN *nn) { delete static_cast<Net *>(nn); }

int nn_check_valid_layer(NN *nn, unsigned l) {
  return guarded(__func__, 1, [&] { return net_of(nn).at({index(l)}), 0; });
}

int nn_check_valid_slab(NN *nn, unsigned l, unsigned s) {
  return guarded(__func__, 1, [&] { return net_of(nn).at({index(l), index(s)}), 0; });
}

void nn_init(NN *nn, double wmax) {
  guarded(__func__, [&] {
    const auto draw = [reach = std::abs(wmax)] { return draw_range(-reach, reach); };
    size_t left = net_of(nn).numweights;
    net_of(nn).for_each_trained([&](const OwnedLink &link, size_t) {
      std::ranges::generate(link.block(Role::weights), draw);
      left -= link.numweights;
    });
    for (; left > 0; left--) draw(); // for links that the program has locked by hand since the latest refresh
  });
}

void nn_lock_link(NN *nn, unsigned linknum) {
  guarded(__func__, [&] { net_of(nn).set_locked(linknum, true); });
}

void nn_unlock_link(NN *nn, unsigned linknum) {
  guarded(__func__, [&] { net_of(nn).set_locked(linknum, false); });
}

void nn_get_weights(NN *nn, double *w) { get(__func__, nn, Role::weights, w); }
void nn_set_weights(NN *nn, double *w) { set(__func__, nn, Role::weights, w); }
void nn_get_grads(NN *nn, double *g) { get(__func__, nn, Role::gradient, g); }
void nn_set_grads(NN *nn, double *g) { set(__func__, nn, Role::gradient, g); }
void nn_get_Rweights(NN *nn, double *Rw) { get(__func__, nn, Role::direction, Rw); }
void nn_set_Rweights(NN *nn, double *Rw) { set(__func__, nn, Role::direction, Rw); }
void nn_get_Rgrads(NN *nn, double *Rg) { get(__func__, nn, Role::gradient_tangent, Rg); }
void nn_set_Rgrads(NN *nn, double *Rg) { set(__func__, nn, Role::gradient_tangent, Rg); }
