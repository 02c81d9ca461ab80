// dsfifo.h: a ring of the latest patterns.
#include "capi/nodelib/data/kind.h"

#include <nodelib/dsfifo.h>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

// The ring has one row more than the capacity, so a new pattern may be copied from the one that it pushes out.
struct Fifo : DSM_FIFO {
  Fifo(unsigned inputs, unsigned targets, unsigned capacity)
      : DSM_FIFO{{}, inputs, targets, capacity, 0}, ring(room.matrix(size_t{capacity} + 1, size_t{inputs} + targets)) {}

  Buffer room;
  Matrix ring;
  size_t newest = 0; // older patterns follow it
};

struct FifoSet {
  const Fifo &self;

  size_t size() const { return self.used; }
  size_t width(Side side) const { return side == Side::x ? self.xsz : self.ysz; }

  double *vector(Side side, size_t pattern) const {
    check_pattern(pattern, size());
    const size_t row = self.newest + pattern;
    return self.ring.row(row < self.ring.rows ? row : row - self.ring.rows).data() + (side == Side::x ? 0 : self.xsz);
  }
};

} // namespace

constexpr Kind nodelib::fifo_kind = KindOf<FifoSet>::make();
constinit DATASET_METHOD dsm_fifo_method = fifo_kind.method;

DSM_FIFO *dsm_fifo(unsigned xsz, unsigned ysz, unsigned sz) {
  return guarded_pointer(__func__, [&] { return new Fifo(xsz, ysz, sz); });
}

void dsm_destroy_fifo(DSM_FIFO *fifo) { delete static_cast<Fifo *>(fifo); }

void dsm_fifo_new_pattern(DSM_FIFO *fifo, double *x, double *y) {
  guarded(__func__, [&] {
    auto &queue = static_cast<Fifo &>(*non_null(fifo, "the queue"));
    if ((queue.xsz && !x) || (queue.ysz && !y)) fail(Fault::argument, "a vector of the pattern is NULL");
    queue.newest = (queue.newest ? queue.newest : queue.ring.rows) - 1;
    std::copy_n(y, queue.ysz, std::copy_n(x, queue.xsz, queue.ring.row(queue.newest).data()));
    if (queue.used < queue.sz) queue.used++;
  });
}
