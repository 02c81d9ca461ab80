#include "capi/nodelib/nn/registry.h"

#include "capi/nodelib/nn/builtin_activations.h"
#include "capi/nodelib/nn/builtin_links.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"
#include "lib/base/shared_state.h"

#include <map>
#include <string>
#include <utility>

namespace nodal::nodelib {
namespace {

// Records keep their addresses, and are overwritten in place, until clear().
template <class Record, size_t key_length> class Registry {
public:
  Record *find(std::string_view name) {
    const SharedStateLock lock;
    const auto found = entries().find(name.substr(0, key_length));
    return found == entries().end() ? nullptr : &found->second.record;
  }

  void add(const Record &record) {
    const SharedStateLock lock;
    store(entries(), record);
  }

  void clear() {
    const SharedStateLock lock;
    delete std::exchange(entries_, nullptr);
  }

private:
  struct Entry {
    Record record;
    std::string name;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  static void store(Entries &entries, const Record &record) {
    std::string name = record.name;
    Entry &entry = entries[name.substr(0, key_length)];
    if (entry.name != name) entry.name = std::move(name);
    entry.record = record;
    entry.record.name = entry.name.data();
  }

  Entries &entries() {
    if (entries_) return *entries_;
    Entries builtins;
    if constexpr (std::is_same_v<Record, NN_NETFUNC>)
      for (const BuiltinLink &link : builtin_links()) store(builtins, link.record);
    else
      for (const auto &[name, function, pointers] : builtin_activations())
        store(builtins, {const_cast<char *>(name), pointers.value, pointers.slope, pointers.bend});
    return *(entries_ = new Entries(std::move(builtins)));
  }

  Entries *entries_ = nullptr; // not freed by a destructor, which could run before the program's exit handlers
};

constinit Registry<NN_ACTFUNC, std::string_view::npos> activations;
constinit Registry<NN_NETFUNC, 1> net_functions;

[[gnu::destructor]] void clear_registries() { activations.clear(), net_functions.clear(); }

} // namespace

NN_ACTFUNC *find_activation(std::string_view name) { return activations.find(name); }
NN_NETFUNC *find_net_function(char letter) { return net_functions.find({&letter, 1}); }

} // namespace nodal::nodelib

using namespace nodal;
using namespace nodal::nodelib;

void nn_register_actfunc(const char *name, double (*func)(double), double (*deriv)(double, double),
                         double (*second_deriv)(double, double, double)) {
  guarded(__func__, [&] {
    if (!name || !func) fail(Fault::argument, "an activation function needs a name and a function");
    activations.add({const_cast<char *>(name), func, deriv, second_deriv});
  });
}

void nn_register_netfunc(const char *name, void (*forward)(NN *, NN_LINK *, NN_LAYER *),
                         void (*backward)(NN *, NN_LINK *, NN_LAYER *), void (*Rforward)(NN *, NN_LINK *, NN_LAYER *),
                         void (*Rbackward)(NN *, NN_LINK *, NN_LAYER *),
                         int (*sanity)(NN *, NN_LAYERLIST *, NN_LAYERLIST *, unsigned *, unsigned *, unsigned *)) {
  guarded(__func__, [&] {
    if (!name || !*name || !forward || !sanity)
      fail(Fault::argument, "a net function needs a name, forward and sanity");
    net_functions.add({const_cast<char *>(name), forward, backward, Rforward, Rbackward, sanity});
  });
}

NN_ACTFUNC *nn_find_actfunc(const char *name) {
  return guarded_pointer(__func__, [&] { return name ? find_activation(name) : nullptr; });
}

NN_NETFUNC *nn_find_netfunc(const char *name) {
  return guarded_pointer(__func__, [&] { return name ? find_net_function(*name) : nullptr; });
}

void nn_shutdown_actfuncs() { activations.clear(); }
void nn_shutdown_netfuncs() { net_functions.clear(); }
void nn_shutdown() { clear_registries(); }
