// dssubset.h and dsisubset.h: views that renumber the patterns of a parent.
#include "capi/nodelib/data/kind.h"

#include <climits>
#include <nodelib/dsisubset.h>
#include <nodelib/dssubset.h>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

size_t in_parent(const DSM_SUBSET &subset, size_t pattern) { return subset.start + pattern * subset.skip; }
size_t in_parent(const DSM_ISUBSET &subset, size_t pattern) {
  return non_null(subset.index, "the index list")[pattern];
}

template <class Descriptor> struct Subset {
  const Descriptor &self;

  size_t size() const { return self.len; }
  size_t width(Side side) const { return width_of(self.dset, side); }
  bool runs_program_code() const { return nodelib::runs_program_code(self.dset); }

  double *vector(Side side, size_t pattern) const {
    check_pattern(pattern, size());
    const size_t number = in_parent(self, pattern);
    if (number > UINT_MAX) check_pattern(number, size_of(self.dset));
    return vector_of(self.dset, side, number);
  }

  ConstMatrix view([[maybe_unused]] Side side) const {
    if constexpr (std::is_same_v<Descriptor, DSM_SUBSET>) {
      const ConstMatrix parent = view_of(self.dset, side);
      if (parent && size() > 0 && in_parent(self, size() - 1) < parent.rows)
        return {parent.row(self.start).data(), size(), parent.cols, parent.stride * self.skip};
    }
    return {};
  }

  void copy(Side side, std::span<Pick> picks, size_t width) const {
    for (Pick &pick : picks) pick.pattern = in_parent(self, pick.pattern);
    copy_vectors(self.dset, side, picks, width);
  }
};

} // namespace

constexpr Kind nodelib::subset_kind = KindOf<Subset<DSM_SUBSET>>::make();
constexpr Kind nodelib::isubset_kind = KindOf<Subset<DSM_ISUBSET>>::make();
constinit DATASET_METHOD dsm_subset_method = subset_kind.method;
constinit DATASET_METHOD dsm_isubset_method = isubset_kind.method;

DSM_SUBSET *dsm_subset(DATASET *dset, unsigned start, unsigned len, unsigned skip) {
  return guarded_pointer(__func__, [&] {
    if (len == 0) fail(Fault::argument, "a subset needs at least one pattern");
    const DSM_SUBSET subset{dset, start, len, skip};
    check_pattern(in_parent(subset, len - 1), size_of(dset));
    return new DSM_SUBSET(subset);
  });
}

DSM_ISUBSET *dsm_isubset(DATASET *dset, unsigned *index, unsigned len) {
  return guarded_pointer(__func__, [&] {
    const size_t size = size_of(dset);
    if (len == 0 || len > size) fail(Fault::argument, "the length is %u, and must be from 1 to %zu", len, size);
    return new DSM_ISUBSET{dset, index, len};
  });
}

void dsm_destroy_subset(DSM_SUBSET *subset) { delete subset; }
void dsm_destroy_isubset(DSM_ISUBSET *isubset) { delete isubset; }
