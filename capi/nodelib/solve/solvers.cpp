// nn_solve and its kin: decide which links can be fitted, and hand those to the core.
#include "capi/nodelib/solve/solvers.h"

#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/nn/builtin_activations.h"
#include "capi/nodelib/nn/builtin_links.h"
#include "capi/nodelib/support/report.h"
#include "lib/net/solve.h"

#include <algorithm>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

// The failures that have a result of their own. Every other gives 1.
struct Refusal : Error {
  int status;
  Refusal(int status, const char *why) : Error(Fault::argument, why), status(status) {}
};

bool enters_outputs(const Net &net, const NN_LINK &link) {
  for (const NN_LAYER &destination : Ends{link.dest})
    if (destination.idl + 1U != net.numlayers) return false;
  return true;
}

// A built-in function may have been registered over a link that was made for another, hence the look at its shape.
bool has_type(const OwnedLink &link, LinkType type) {
  const BuiltinLink *builtin = link.nfunc ? find_builtin_link(link) : nullptr;
  return builtin && builtin->type == type && builtin->array_bits == link.array_bits && length(link.source) == 1 &&
         length(link.dest) == 1 && link.numin == link.source->layer->sz && link.numout == link.dest->layer->sz;
}

bool is_linear(const NN_LAYER &nodes) {
  if (nodes.numslabs > 0) return std::all_of(nodes.slabs, nodes.slabs + nodes.numslabs, is_linear);
  const BuiltinActivation *builtin = nodes.afunc ? find_builtin_activation(nodes.afunc->func) : nullptr;
  return builtin && builtin->function == Function::identity;
}

void solve(Net &net, const RowSource &rows, std::span<const SolvedLink> links, const double *pattern_weights) {
  Plan &plan = net.plan();
  solve_links(plan.topology(), links, rows, ConstVector(pattern_weights, pattern_weights ? rows.size() : 0),
              plan.exposed().tileable() ? nullptr : &net.tile);
}

int solve_one(const char *function, NN *nn, const DATASET *set, size_t number, const double *pattern_weights) {
  return guarded(function, 1, [&] {
    try {
      solve_link(net_of(nn), DatasetRows(set), number, pattern_weights);
      return 0;
    } catch (const Refusal &refusal) {
      report(Level::error, function, refusal.what());
      return refusal.status;
    }
  });
}

int solve_all(const char *function, NN *nn, const DATASET *set, const double *pattern_weights) {
  return guarded(function, 1, [&] {
    Net &net = net_of(nn);
    const DatasetRows rows(set);
    net.check_widths(rows);
    std::vector<SolvedLink> links;
    for (size_t i = 0; i < net.numlinks; i++) {
      const OwnedLink &link = net.link(i);
      if (!link.need_grads || !enters_outputs(net, link) || !is_linear(*link.dest->layer)) continue;
      for (const LinkType type : {LinkType::linear, LinkType::diagonal, LinkType::quadratic})
        if (has_type(link, type)) links.push_back({i, type, link.block(Role::weights)});
    }
    if (links.empty()) fail(Fault::argument, "no unlocked link of type l, d or q enters linear outputs");
    solve(net, rows, links, pattern_weights);
    return 0;
  });
}

} // namespace

void nodal::nodelib::solve_link(Net &net, const RowSource &rows, size_t number, const double *pattern_weights) {
  net.check_widths(rows);
  const OwnedLink &link = net.link(number);
  if (!enters_outputs(net, link)) fail(Fault::argument, "link %zu does not enter the output layer", number);
  if (!has_type(link, LinkType::linear)) throw Refusal(2, "the link is not of the built-in type l");
  if (!is_linear(*link.dest->layer)) throw Refusal(3, "the link enters a node whose activation is not linear");
  const SolvedLink solved{number, LinkType::linear, link.block(Role::weights)};
  solve(net, rows, {&solved, 1}, pattern_weights);
}

int nn_solve(NN *nn, DATASET *set, unsigned linknum) { return solve_one(__func__, nn, set, linknum, nullptr); }

int nn_solve_all(NN *nn, DATASET *set) { return solve_all(__func__, nn, set, nullptr); }

int nn_weighted_solve(NN *nn, DATASET *set, unsigned linknum, double *weights) {
  return solve_one(__func__, nn, set, linknum, weights);
}

int nn_weighted_solve_all(NN *nn, DATASET *set, unsigned, double *weights) {
  return solve_all(__func__, nn, set, weights);
}
