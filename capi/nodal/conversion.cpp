// Models from NODElib's nets, and back.
#include "capi/nodal/handles.h"
#include "capi/nodelib/nn/builtin_activations.h"
#include "capi/nodelib/nn/builtin_links.h"
#include "capi/nodelib/nn/net.h"
#include "lib/base/format.h"

#include <algorithm>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

// NODElib has no softmax, but exponential outputs with a normalising link to one more layer make one.
Topology with_softmax(Topology topology) {
  const int last = static_cast<int>(topology.layers.size()) - 1;
  for (Slab &slab : topology.layers.back()) slab.function = Function::exp;
  topology.layers.push_back({{topology.size({last})}});
  topology.links.push_back({LinkType::normalised, {{last}}, {{last + 1}}});
  return topology;
}

// A program may have registered its own function under a built-in's name, so each is checked by what it calls.
void set_function(Net &net, Place slab, Function function) {
  if (function == Function::logistic) function = Function::clipped_logistic;
  for (const BuiltinActivation &builtin : builtin_activations())
    if (builtin.function == function && net.set_activation(slab, builtin.name)->func == builtin.pointers.value) return;
  fail(Fault::argument, "the program has replaced an activation function that layer %d needs", slab.layer);
}

// A link lists its ends in the reverse order of its format.
std::string ends_text(const std::vector<Place> &ends) {
  std::string text;
  for (auto end = ends.rbegin(); end != ends.rend(); ++end) {
    if (!text.empty()) text += ' ';
    text += end->slab == Place::whole ? format("%d", end->layer) : format("(%d %d)", end->layer, end->slab);
  }
  return text;
}

void add_link(Net &net, const Link &link) {
  const bool alias = link.type == LinkType::linear && link.sources.size() + link.destinations.size() > 2;
  const char letter = alias ? 'a' : *std::ranges::find(builtin_links(), link.type, &BuiltinLink::type)->record.name;
  OwnedLink &made = net.attach(net.propose_link(
      format("%s -%c-> %s", ends_text(link.sources).c_str(), letter, ends_text(link.destinations).c_str())));
  const BuiltinLink *const builtin = find_builtin_link(made);
  if (!builtin || builtin->type != link.type || made.numweights != link.block.weights.size())
    fail(Fault::argument, "the program has replaced net function '%c', which the model needs", letter);
  std::ranges::copy(link.block.weights, made.block(Role::weights).begin());
  made.need_grads = link.block.trained;
}

NN *to_net(const Topology &topology) {
  check_topology(topology, Fault::argument);
  Shape shape;
  for (const auto &slabs : topology.layers) {
    shape.emplace_back();
    for (const Slab &slab : slabs) shape.back().push_back(slab.size);
  }
  auto net = std::make_unique<Net>(shape);
  for (Place place; place.layer < std::ssize(shape); place.layer++)
    for (place.slab = 0; place.slab < std::ssize(shape[place.layer]); place.slab++)
      set_function(*net, place, topology.layers[place.layer][place.slab].function);
  for (const Link &link : topology.links) add_link(*net, link);
  net->refresh();
  return net.release();
}

} // namespace

nodal_status nodal_model_from_nn(NN *nn, nodal_model **model) {
  return create(__func__, model, [&] { return new nodal_model{Model(adopt(net_of(nn).plan().topology()))}; });
}

nodal_status nodal_model_to_nn(const nodal_model *model, NN **nn) {
  return create(__func__, nn, [&] {
    const Topology &topology = model_of(model).network().topology();
    return to_net(model_of(model).state().softmax ? with_softmax(topology) : topology);
  });
}
