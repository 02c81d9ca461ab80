#include "capi/nodelib/nn/net.h"

#include "capi/nodelib/nn/registry.h"
#include "lib/net/limits.h"
#include "lib/text/files.h"

#include <nodelib/errfunc.h>

#include <algorithm>
#include <cstring>

namespace nodal::nodelib {
namespace {

NN_LAYER nodes_at(Place place, const Placement &rows, const Tile &tile) {
  const RowRange in = rows.net_inputs(place), out = rows.outputs(place);
  NN_LAYER nodes{};
  nodes.sz = in.count, nodes.idl = place.layer, nodes.ids = place.slab, nodes.need_grads = 1;
  nodes.x = tile.value.data + in.first, nodes.y = tile.value.data + out.first;
  nodes.dx = tile.slope.data + in.first, nodes.dy = tile.slope.data + out.first;
  nodes.Rx = tile.value_tangent.data + in.first, nodes.Ry = tile.value_tangent.data + out.first;
  nodes.Rdx = tile.slope_tangent.data + in.first, nodes.Rdy = tile.slope_tangent.data + out.first;
  return nodes;
}

// Room for `size` elements in a new vector, or an empty one if `old` has it already.
template <class T> std::vector<T> larger(const std::vector<T> &old, size_t size) {
  return std::vector<T>(size <= old.size() ? 0 : std::max(size, old.size() + old.size() / 2));
}

template <class T> T *adopt(std::vector<T> &table, std::vector<T> &larger) {
  if (!larger.empty()) std::ranges::copy(table, larger.begin()), table.swap(larger);
  return table.data();
}

} // namespace

Net::Net(const Shape &shape) : NN() {
  Topology topology;
  size_t slab_count = 0;
  for (const auto &sizes : shape) {
    topology.layers.emplace_back();
    for (const size_t size : sizes) topology.layers.back().push_back({size});
    slab_count += sizes.size();
  }
  const Placement rows(topology, Layout::exposed);
  Matrix *const parts[] = {&tile.value, &tile.slope, &tile.value_tangent, &tile.slope_tangent, &tile.past};
  const Matrix all = nodes_.matrix(std::size(parts), rows.rows());
  fill(all, 0);
  for (size_t i = 0; i < std::size(parts); i++) *parts[i] = as_column(all.row(i));

  layers_.resize(shape.size() + slab_count);
  layers = layers_.data(), numlayers = shape.size();
  NN_LAYER *next_slab = layers + numlayers;
  for (int i = 0; i < std::ssize(shape); i++) {
    layers[i] = nodes_at({i}, rows, tile);
    layers[i].slabs = next_slab, layers[i].numslabs = shape[i].size();
    for (int j = 0; j < std::ssize(shape[i]); j++) {
      *next_slab++ = nodes_at({i, j}, rows, tile);
      set_activation({i, j}, i == 0 ? "none" : "tanh");
    }
  }

  const NN_LAYER &first = layers[0], &last = layers[numlayers - 1];
  numin = first.sz, x = first.x, dx = first.dx, Rx = first.Rx, Rdx = first.Rdx;
  numout = last.sz, y = last.y, dy = last.dy, Ry = last.Ry, Rdy = last.Rdy;
  targets_.resize(numout);
  t = targets_.data();
  info.error_function = opt_err_quadratic;
  info.opt = OPTIMIZER_DEFAULT;
  info.opt.owner = static_cast<NN *>(this);
}

NN_LAYER &Net::at(Place place) const {
  if (static_cast<unsigned>(place.layer) >= numlayers)
    fail(Fault::argument, "there is no layer %d: the net has %u", place.layer, numlayers);
  NN_LAYER &layer = layers[place.layer];
  if (place.slab == Place::whole) return layer;
  if (static_cast<unsigned>(place.slab) >= layer.numslabs)
    fail(Fault::argument, "there is no slab %d: layer %d has %u", place.slab, place.layer, layer.numslabs);
  return layer.slabs[place.slab];
}

OwnedLink &Net::link(size_t index) const {
  if (index >= links_.size()) fail(Fault::argument, "there is no link %zu: the net has %zu", index, links_.size());
  return *links_[index];
}

NN_ACTFUNC *Net::set_activation(Place slab, const char *name) {
  NN_LAYER &nodes = at(slab);
  NN_ACTFUNC *const record = find_activation(non_null(name, "the name"));
  if (!record) fail(Fault::argument, "there is no activation function %s", quoted(name).c_str());
  return nodes.afunc = record;
}

void Net::set_locked(size_t index, bool locked) {
  const bool before = link(index).need_grads;
  link(index).need_grads = !locked;
  try {
    refresh();
  } catch (...) {
    link(index).need_grads = before;
    throw;
  }
}

OwnedLink &Net::add_link(std::string_view format) {
  OwnedLink &link = attach(propose_link(format));
  try {
    refresh();
  } catch (...) {
    detach_last();
    throw;
  }
  return link;
}

std::unique_ptr<OwnedLink> Net::propose_link(std::string_view format) {
  const LinkSyntax syntax = parse_link(format);
  auto link = std::make_unique<OwnedLink>();
  link->ends.reserve(syntax.sources.size() + syntax.destinations.size());
  for (const Place place : syntax.sources)
    link->source = &link->ends.emplace_back(NN_LAYERLIST{&at(place), link->source});
  for (const Place place : syntax.destinations)
    link->dest = &link->ends.emplace_back(NN_LAYERLIST{&at(place), link->dest});
  link->mentions.resize(link->ends.size());
  link->text = format;
  link->format = link->text.data();
  link->need_grads = 1;

  link->nfunc = find_net_function(syntax.letter);
  if (!link->nfunc) fail(Fault::argument, "there is no net function '%c'", syntax.letter);
  link->array_bits = link->nfunc->sanity(this, link->source, link->dest, &link->numin, &link->numout, &link->numaux);
  if (link->array_bits < 0)
    fail(Fault::argument, "net function %s refuses the number or sizes of the layers in %s",
         quoted(link->nfunc->name).c_str(), quoted(format).c_str());
  const double count = count_weights(*link, link->array_bits);
  if (links_.size() >= max_links || all_weights_ + count > max_weights)
    fail(Fault::argument, "a net has at most %zu links and %zu weights", max_links, max_weights);
  link->numweights = static_cast<unsigned>(count);
  return link;
}

OwnedLink &Net::attach(std::unique_ptr<OwnedLink> owned) {
  OwnedLink &link = *owned;
  link.allocate();
  auto table = larger(link_table_, links_.size() + 1);
  links_.push_back(std::move(owned));

  links = adopt(link_table_, table);
  links[numlinks++] = &link;
  all_weights_ += link.numweights;
  NN_LINKLIST *cell = link.mentions.data();
  for (NN_LAYER &source : Ends{link.source}) source.out = &(*cell++ = {&link, source.out});
  for (NN_LAYER &destination : Ends{link.dest}) destination.in = &(*cell++ = {&link, destination.in});
  return link;
}

void Net::detach_last() {
  const OwnedLink &link = *links_.back();
  for (NN_LAYER &source : Ends{link.source}) source.out = source.out->cdr;
  for (NN_LAYER &destination : Ends{link.dest}) destination.in = destination.in->cdr;
  all_weights_ -= link.numweights;
  if (--numlinks == 0) links = nullptr;
  links_.pop_back();
}

void Net::refresh() {
  Topology topology = outline(*this);
  for (size_t i = 0; i < links_.size(); i++) topology.links[i].block.trained = links_[i]->need_grads;
  topology.flag_slabs();
  // With room for every link, locking never moves a table from under a running optimizer.
  const size_t room = links_.empty() ? 0 : all_weights_ + 1;
  auto new_weights = larger(weight_table_, room), new_gradients = larger(gradient_table_, room);
  auto new_direction = larger(direction_, room), new_tangent = larger(gradient_tangent_, room);

  const bool lent = weights && info.opt.weights == weights && info.opt.grads == grads;
  weights = adopt(weight_table_, new_weights), grads = adopt(gradient_table_, new_gradients);
  if (lent) info.opt.weights = weights, info.opt.grads = grads; // a hook may have added a link in mid-run
  Rweights = adopt(direction_, new_direction), Rgrads = adopt(gradient_tangent_, new_tangent);
  numweights = 0;
  for (const auto &link : links_) {
    if (link->in_tables != link->need_grads) plan_.reset();
    link->in_tables = link->need_grads;
    for (size_t i = 0; link->in_tables && i < link->numweights; i++, numweights++)
      weights[numweights] = &link->block(Role::weights)[i], grads[numweights] = &link->block(Role::gradient)[i];
  }
  if (plan_ && plan_->topology().links.size() != links_.size()) plan_.reset();
  for (size_t i = 0; i < numlayers; i++) {
    layers[i].need_grads = std::ranges::any_of(topology.layers[i], &Slab::needs_slope);
    for (size_t j = 0; j < layers[i].numslabs; j++) {
      if (layers[i].slabs[j].need_grads != topology.layers[i][j].needs_slope) plan_.reset();
      layers[i].slabs[j].need_grads = topology.layers[i][j].needs_slope;
    }
  }
}

void Net::gather(Role role, double *flat) const {
  for_each_trained([&](const OwnedLink &link, size_t offset) {
    std::memmove(flat + offset, link.block(role).data(), link.block(role).size_bytes());
  });
}

void Net::scatter(Role role, const double *flat) const {
  for_each_trained([&](const OwnedLink &link, size_t offset) {
    std::memmove(link.block(role).data(), flat + offset, link.block(role).size_bytes());
  });
}

void Net::clear(Role role, Reach reach) const {
  for (const auto &link : links_)
    if (link->in_tables || reach == Reach::everything) std::ranges::fill(link->block(role), 0.0);
}

Plan &Net::replan() { return *(plan_ = std::make_unique<Plan>(*this)); }

Job Net::job(const RowSource &source, Layout layout, Filter filter) {
  Plan &current = plan();
  if (current.exposed().tileable()) return {current.graph(layout), source, filter};
  return {current.exposed(), source, filter, &tile};
}

Placement Net::placement(Layout layout) {
  return {plan().topology(), plan().exposed().tileable() ? layout : Layout::exposed};
}

void Net::check_widths(const RowSource &source) const {
  if (source.inputs() != numin || source.targets() != numout)
    fail(Fault::argument, "the data set has %zu inputs and %zu targets, but the net has %u inputs and %u outputs",
         source.inputs(), source.targets(), numin, numout);
}

} // namespace nodal::nodelib
