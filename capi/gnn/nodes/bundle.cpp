// Which handles a bundle holds, and how often: its list, and the gnn_pbundle_* calls that change it.
#include "capi/gnn/nodes/bundle.h"

#include <climits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace nodal::gnn {
namespace {

struct Share {
  gnn_phandle *handle;
  size_t count;
};

// A copy, so that a bundle can be joined to itself or detached from itself.
std::vector<Share> shares_of(const gnn_pbundle &bundle) {
  std::vector<Share> shares;
  for (const gnn_pbundle *cell = bundle.next; cell; cell = cell->next) shares.push_back({cell->ph, cell->c});
  return shares;
}

std::unordered_map<const gnn_phandle *, gnn_pbundle *> cells_of(const gnn_pbundle &bundle) {
  std::unordered_map<const gnn_phandle *, gnn_pbundle *> cells;
  for (gnn_pbundle *cell = bundle.next; cell; cell = cell->next) cells[cell->ph] = cell;
  return cells;
}

void add_shares(gnn_pbundle &bundle, const std::vector<Share> &shares) {
  auto cells = cells_of(bundle);
  Bundle newcomers(allocate<gnn_pbundle>()); // kept apart until nothing can fail
  gnn_pbundle *last = newcomers.get();
  for (const Share &share : shares) {
    gnn_pbundle *&cell = cells[share.handle];
    if (cell) continue;
    cell = last = last->next = allocate<gnn_pbundle>();
    cell->ph = reference(*share.handle).release();
  }
  size_t size = parameter_count(bundle) + parameter_count(*newcomers);
  if (size > INT_MAX) fail(Fault::argument, "%zu parameters are more than the limit of %d", size, INT_MAX);

  for (const Share &share : shares) cells[share.handle]->c += share.count;
  for (last = &bundle; last->next;) last = last->next;
  std::swap(last->next, newcomers->next);
}

// No handle is among the shares twice.
void remove_shares(gnn_pbundle &bundle, const std::vector<Share> &shares) {
  auto cells = cells_of(bundle);
  for (const Share &share : shares) {
    const gnn_pbundle *cell = cells[share.handle];
    require(cell && cell->c >= share.count, "a handle is to be removed more often than it was added");
  }
  for (const Share &share : shares) cells[share.handle]->c -= share.count;
  for (gnn_pbundle *kept = &bundle; gnn_pbundle *cell = kept->next;) {
    if (cell->c > 0) {
      kept = cell;
    } else {
      kept->next = std::exchange(cell->next, nullptr);
      DestroyBundle()(cell);
    }
  }
}

} // namespace

void DestroyBundle::operator()(gnn_pbundle *bundle) const {
  while (bundle) {
    if (bundle->ph) Unref()(bundle->ph);
    std::free(std::exchange(bundle, bundle->next));
  }
}

Bundle new_bundle(std::span<gnn_phandle *const> members) {
  std::vector<Share> shares;
  for (gnn_phandle *handle : members) shares.push_back({handle, 1});
  Bundle bundle(allocate<gnn_pbundle>());
  if (!shares.empty()) add_shares(*bundle, shares);
  return bundle;
}

} // namespace nodal::gnn

using namespace nodal::gnn;

static Share share_arg(const gnn_phandle *ph, int n) {
  return {const_cast<gnn_phandle *>(&required("the handle", ph)), size_arg("n", n)};
}

gnn_pbundle *gnn_pbundle_new(void) {
  return guarded(__func__, nullptr, [] { return new_bundle().release(); });
}

void gnn_pbundle_destroy(gnn_pbundle *pb) { DestroyBundle()(pb); }

int gnn_pbundle_insert(gnn_pbundle *pb, gnn_phandle *ph, int n) {
  return guarded(__func__, [&] { add_shares(bundle_arg(pb), {share_arg(ph, n)}); });
}

int gnn_pbundle_remove(gnn_pbundle *pb, const gnn_phandle *ph, int n) {
  return guarded(__func__, [&] { remove_shares(bundle_arg(pb), {share_arg(ph, n)}); });
}

int gnn_pbundle_join(gnn_pbundle *pb, const gnn_pbundle *pbop) {
  return guarded(__func__, [&] { add_shares(bundle_arg(pb), shares_of(bundle_arg(pbop))); });
}

int gnn_pbundle_detach(gnn_pbundle *pb, const gnn_pbundle *pbop) {
  return guarded(__func__, [&] { remove_shares(bundle_arg(pb), shares_of(bundle_arg(pbop))); });
}
