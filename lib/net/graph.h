// A net as the passes see it: a list of steps, each a kernel from some rows of a tile to others.
// NODElib's layers and libgnn's trees are both translated to this.
#pragma once

#include "lib/net/kernel.h"

#include <vector>

namespace nodal {

struct RowRange {
  size_t first = 0, count = 0;

  bool operator==(const RowRange &) const = default;
  bool overlaps(RowRange other) const { return first < other.first + other.count && other.first < first + count; }
};

// Weights that one or more steps use. They stay where their owner keeps them.
struct Block {
  ConstVector weights;
  bool trained = true; // the gradient of a graph is that of its trained blocks, end to end
};

struct Step {
  static constexpr size_t no_block = -1;

  const Kernel *kernel = nullptr; // borrowed
  RowRange source{}, destination{};
  size_t block = no_block;
  bool propagates = true; // whether anything trained lies behind the source
  RowRange source2{};
  size_t scratch_rows = 0; // if the kernel needs many more than it has operands
};

// A row that several steps write receives the sum, and one that none writes is 0.
struct Wiring {
  size_t rows = 0;
  RowRange inputs{}, outputs{};
  std::vector<Block> blocks{};
  std::vector<Step> steps{};
  bool recurrent = false; // some step reads an activation's rows before it has run, and gets the previous pattern's
  bool exposed = false;   // a program looks at the rows, so derivatives that nothing needs must read as 0
};

// The derivatives that a backward pass works out.
enum class Reach { trained, everything };

class Graph {
public:
  // One pass, with no row cleared that a step can overwrite instead.
  struct Schedule {
    struct Entry {
      Step step;
      Write write;
      Kernel::Direct direct{};
    };
    std::vector<RowRange> cleared;
    std::vector<Entry> entries;
  };

  explicit Graph(Wiring wiring);

  size_t rows() const { return wiring_.rows; }
  RowRange inputs() const { return wiring_.inputs; }
  RowRange outputs() const { return wiring_.outputs; }
  const std::vector<Block> &blocks() const { return wiring_.blocks; }
  size_t trained_weights() const { return trained_weights_; }
  size_t scratch_rows() const { return scratch_rows_; }
  size_t cost() const { return cost_; } // of a forward pass over one pattern, roughly, in multiply-adds

  // Whether the rows are the inputs and no step adds to them, so that they do not depend on the weights.
  bool only_inputs(RowRange range) const { return inputs_unwritten_ && range == inputs(); }

  bool direct() const { return direct_; } // whether forward_directly can run it
  bool recurrent() const { return wiring_.recurrent; }
  bool ordered() const { return ordered_; }                        // its tiles must run in order, on the calling thread
  bool tileable() const { return !opaque_ && !wiring_.recurrent; } // if not, it runs a pattern at a time

  const Schedule &forward() const { return forward_; }
  const Schedule &backward(Reach reach) const { return backward_[static_cast<size_t>(reach)]; }

private:
  Schedule schedule_forward() const;
  Schedule schedule_backward(Reach reach) const;

  Wiring wiring_;
  size_t trained_weights_ = 0, scratch_rows_ = 0, cost_ = 0;
  bool direct_ = false, ordered_ = false, opaque_ = false, inputs_unwritten_ = true;
  Schedule forward_, backward_[2];
};

} // namespace nodal
