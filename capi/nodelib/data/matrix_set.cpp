// dsmatrix.h and dsdblptr.h: patterns in the caller's own memory.
#include "capi/nodelib/data/matrix_set.h"

#include "capi/nodelib/data/kind.h"

#include <nodelib/dsdblptr.h>
#include <nodelib/dsmatrix.h>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

double *advanced(double *values, size_t count) { return values ? values + count : nullptr; }

struct MatrixSet {
  const DSM_MATRIX &self;

  size_t size() const { return self.rows; }
  size_t width(Side side) const { return side == Side::x ? self.xcols : self.ycols; }

  Matrix view(Side side) const {
    if (self.y) return {side == Side::x ? self.x : self.y, size(), width(side)};
    return {side == Side::x ? self.x : advanced(self.x, self.xcols), size(), width(side),
            size_t{self.xcols} + self.ycols};
  }

  double *vector(Side side, size_t pattern) const {
    check_pattern(pattern, size());
    return view(side).row_block(pattern, 1).data;
  }
};

struct RowPointerSet {
  const DSM_DBLPTR &self;

  size_t size() const { return self.rows; }
  size_t width(Side side) const { return side == Side::x ? self.xcols : self.ycols; }

  double *vector(Side side, size_t pattern) const {
    check_pattern(pattern, size());
    if (side == Side::y && self.y) return self.y[pattern];
    return self.x ? advanced(self.x[pattern], side == Side::x ? 0 : self.xcols) : nullptr;
  }
};

template <class Descriptor> void *destroy(Descriptor *descriptor) {
  const std::unique_ptr<Descriptor> owner(descriptor);
  return descriptor ? descriptor->x : nullptr;
}

} // namespace

constexpr Kind nodelib::matrix_kind = KindOf<MatrixSet>::make();
constexpr Kind nodelib::dblptr_kind = KindOf<RowPointerSet>::make();
constinit DATASET_METHOD dsm_matrix_method = matrix_kind.method;
constinit DATASET_METHOD dsm_dblptr_method = dblptr_kind.method;

DATASET *nodelib::new_matrix_set(double *values, unsigned inputs, unsigned targets, unsigned rows) {
  auto set = std::make_unique<DATASET>(DATASET{nullptr, &dsm_matrix_method});
  set->instance = new DSM_MATRIX{values, nullptr, inputs, targets, rows};
  return set.release();
}

DSM_MATRIX *dsm_c_matrix(double *x, unsigned xcols, unsigned ycols, unsigned rows) {
  return guarded_pointer(__func__, [&] { return new DSM_MATRIX{x, nullptr, xcols, ycols, rows}; });
}

DSM_MATRIX *dsm_c_matrices(double *x, double *y, unsigned xcols, unsigned ycols, unsigned rows) {
  return guarded_pointer(__func__, [&] { return new DSM_MATRIX{x, y, xcols, ycols, rows}; });
}

DSM_DBLPTR *dsm_c_dblptr(double **x, unsigned xcols, unsigned ycols, unsigned rows) {
  return guarded_pointer(__func__, [&] { return new DSM_DBLPTR{x, nullptr, xcols, ycols, rows}; });
}

DSM_DBLPTR *dsm_c_dblptrs(double **x, double **y, unsigned xcols, unsigned ycols, unsigned rows) {
  return guarded_pointer(__func__, [&] { return new DSM_DBLPTR{x, y, xcols, ycols, rows}; });
}

void *dsm_destroy_matrix(DSM_MATRIX *mtx) { return destroy(mtx); }
void *dsm_destroy_dblptr(DSM_DBLPTR *mtx) { return destroy(mtx); }
