// dsunion.h: several data sets, one after another.
#include "capi/nodelib/data/kind.h"
#include "capi/nodelib/support/array_storage.h"

#include <climits>
#include <nodelib/dsunion.h>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

struct UnionSet {
  const DSM_UNION &self;

  std::span<DATASET *> members() const { return elements_of<DATASET *>(self); }

  size_t size() const {
    size_t total = 0;
    for (const DATASET *member : members()) total += size_of(member);
    if (total > UINT_MAX) fail(Fault::argument, "the union holds %zu patterns, and the limit is %u", total, UINT_MAX);
    return total;
  }

  size_t width(Side side) const { return members().empty() ? 0 : width_of(members().front(), side); }
  bool runs_program_code() const { return std::any_of(members().begin(), members().end(), nodelib::runs_program_code); }

  double *vector(Side side, size_t pattern) const {
    for (const DATASET *member : members()) {
      const size_t held = size_of(member);
      if (pattern < held) {
        if (member != members().front() && width_of(member, side) < width(side))
          fail(Fault::argument, "a member of the union is narrower than the first");
        return vector_of(member, side, pattern);
      }
      pattern -= held;
    }
    return nullptr;
  }

  // Moves each member's picks to the front and hands them over. Members before the lowest pattern are passed by.
  void copy(Side side, std::span<Pick> picks, size_t width) const {
    size_t start = 0, lowest = 0;
    for (const DATASET *member : members()) {
      const size_t end = start + size_of(member);
      if (lowest < end) {
        lowest = SIZE_MAX;
        size_t own = 0;
        for (Pick &pick : picks) {
          if (pick.pattern >= end) {
            lowest = std::min(lowest, pick.pattern);
            continue;
          }
          const Pick renumbered{pick.pattern - start, pick.to};
          pick = picks[own];
          picks[own++] = renumbered;
        }
        if (own > 0) copy_vectors(member, side, picks.first(own), width);
        picks = picks.subspan(own);
        if (picks.empty()) return;
      }
      start = end;
    }
  }
};

DATASET *member_at(const DSM_UNION *members, size_t index) {
  const std::span<DATASET *> all = UnionSet{*non_null(members, "the union")}.members();
  if (index >= all.size()) fail(Fault::argument, "there is no member %zu in a union of %zu", index, all.size());
  return all[index];
}

} // namespace

constexpr Kind nodelib::union_kind = KindOf<UnionSet>::make();
constinit DATASET_METHOD dsm_union_method = union_kind.method;

DSM_UNION *dsm_union() {
  return guarded_pointer(__func__, [] { return create_array(sizeof(DATASET *)).release(); });
}

void dsm_destroy_union(DSM_UNION *dsmunion) { DestroyArray()(dsmunion); }

void dsm_union_add(DSM_UNION *dsmunion, DATASET *elem) {
  guarded(__func__, [&] { append_element(*non_null(dsmunion, "the union"), non_null(elem, "the member")); });
}

void dsm_union_remove(DSM_UNION *dsmunion, unsigned index) {
  guarded(__func__, [&] {
    member_at(dsmunion, index);
    remove_element(*dsmunion, index);
  });
}

unsigned dsm_union_count(DSM_UNION *dsmunion) {
  return guarded(__func__, 0U, [&] { return array_size(non_null(dsmunion, "the union")); });
}

DATASET *dsm_union_elem(DSM_UNION *dsmunion, unsigned index) {
  return guarded_pointer(__func__, [&] { return member_at(dsmunion, index); });
}
