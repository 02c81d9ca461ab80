// Runs a graph forward over a whole data set, tile by tile and on all threads, and gathers what a visitor makes
// of each tile. The result is the same for any number of threads, and memory does not grow with the patterns.
#pragma once

#include "lib/base/function_ref.h"
#include "lib/data/row_source.h"
#include "lib/net/tile.h"

#include <cmath>

namespace nodal {

// A pattern with a bad input is passed over. A bad target is presented as NaN.
struct Filter {
  bool active = false; // NaN is bad
  double limit = 0;    // and, unless this is 0, so is a magnitude of at least this

  bool rejects(double value) const { return active && (std::isnan(value) || (limit > 0 && std::abs(value) >= limit)); }
};

struct Job {
  const Graph &graph;
  const RowSource &source;
  Filter filter{};
  Tile *own_tile = nullptr; // of width 1: patterns then run one by one in it, as a graph that is not tileable needs
};

// A tile after its forward pass.
struct Batch {
  Tile &tile;
  ConstMatrix targets, weights;    // a column for each pattern; weights is one row, or absent
  Rows rows;                       // the same patterns as they were fetched
  size_t first;                    // the number of the first pattern, if none was passed over
  Scratch &room;                   // the visitor's own, until it returns
  WeightMap &gradient, &direction; // likewise
};

enum class Order { values, slopes, tangents }; // which of a tile's matrices a visitor uses

// Consecutive tiles form a chunk. Each chunk has `partial_size` doubles, at first 0, for its visits to work on.
struct Visitor {
  Order order;
  size_t partial_size;
  FunctionRef<void(Batch &, Vector partial)> visit; // on any thread, unless `ordered`
  FunctionRef<void(Vector partial)> merge;          // on the calling thread, chunk by chunk
  size_t extra_cost = 0;                            // of a visit, in multiply-adds for each pattern
  bool ordered = false;
  size_t kept_apart = 0; // doubles that the visitor holds for each chunk in storage of its own, and must merge
};

// Keeps its memory for the next run. One run at a time.
class Sweep {
public:
  Sweep();
  ~Sweep();

  void run(const Job &job, const Visitor &visitor);

private:
  struct Worker;
  std::vector<Worker> workers_;
  Buffer partials_, staged_;
};

} // namespace nodal
