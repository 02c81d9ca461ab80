// A net's structs, translated for the core. Programs change the structs without notice, so a plan is checked
// before every use.
#pragma once

#include "capi/nodelib/nn/user_link.h"
#include "lib/net/activations.h"
#include "lib/net/tile.h"
#include "lib/net/topology.h"

#include <deque>
#include <optional>

namespace nodal::nodelib {

// The layers, slabs and links alone, without their functions.
Topology outline(const NN &nn);

class Plan {
public:
  explicit Plan(NN &nn);

  bool current() const {
    for (const auto &[slab, functions] : slabs_)
      if (!slab->afunc || functions_of(*slab->afunc) != functions) return false;
    for (const auto &[link, functions, unlocked] : links_)
      if (!link->nfunc || !same_passes(*link->nfunc, functions) || link->need_grads != unlocked) return false;
    return true;
  }

  // Enough for a forward pass.
  bool computes_the_same() const {
    for (const auto &[slab, functions] : slabs_)
      if (!slab->afunc || slab->afunc->func != functions.value) return false;
    for (const auto &[link, functions, unlocked] : links_)
      if (!link->nfunc || link->nfunc->forward != functions.forward) return false;
    return true;
  }

  const Topology &topology() const { return topology_; }
  const Graph &exposed() const { return exposed_; } // runs on the net's own arrays
  const Graph &graph(Layout layout);

  // The links' own arrays in one role.
  const WeightMap &arrays(Role role, Reach reach) const {
    return arrays_[static_cast<size_t>(role)][static_cast<size_t>(reach)];
  }

  // The name of a function in use that lacks a callback for that second-order pass, or null.
  const char *lacks_forward_tangent() const;
  const char *lacks_backward_tangent() const;

private:
  struct SlabState {
    const NN_LAYER *slab;
    ScalarActivation::Functions functions;
  };
  struct LinkState {
    const NN_LINK *link;
    NN_NETFUNC functions;
    bool unlocked;
  };

  static ScalarActivation::Functions functions_of(const NN_ACTFUNC &f) { return {f.func, f.deriv, f.second_deriv}; }
  static bool same_passes(const NN_NETFUNC &a, const NN_NETFUNC &b) {
    return a.forward == b.forward && a.backward == b.backward && a.Rforward == b.Rforward && a.Rbackward == b.Rbackward;
  }
  Topology translate(NN &nn);
  void translate(const NN_LAYER &from, Slab &slab);
  void translate(NN &nn, OwnedLink &from, Link &link);

  std::vector<SlabState> slabs_;
  std::vector<LinkState> links_;
  std::deque<ScalarActivation> user_activations_;
  std::deque<UserLink> user_links_;
  Topology topology_;
  Graph exposed_;
  std::optional<Graph> tangents_, compact_;
  WeightMap arrays_[std::size(roles)][2];
};

} // namespace nodal::nodelib
