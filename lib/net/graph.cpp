#include "lib/net/graph.h"

#include <algorithm>
#include <utility>

namespace nodal {
namespace {

// Follows a pass to learn which writes can replace, and which rows must be cleared before it starts.
class RowUse {
public:
  RowUse(size_t rows, RowRange given) : states_(rows, untouched) { set(given); }

  void set(RowRange rows) { std::ranges::fill(of(rows), written); }
  void need(RowRange rows) { std::ranges::replace(of(rows), untouched, needs_zero); }

  Write write(RowRange rows) {
    if (std::ranges::all_of(of(rows), [](State state) { return state == untouched; })) return set(rows), Write::replace;
    return need(rows), Write::add;
  }

  std::vector<RowRange> to_clear() const {
    std::vector<RowRange> ranges;
    for (size_t row = 0; row < states_.size(); row++) {
      if (states_[row] != needs_zero) continue;
      if (ranges.empty() || ranges.back().first + ranges.back().count != row) ranges.push_back({row, 0});
      ranges.back().count++;
    }
    return ranges;
  }

private:
  enum State : char { untouched, written, needs_zero };
  std::span<State> of(RowRange rows) { return {states_.data() + rows.first, rows.count}; }
  std::vector<State> states_;
};

constexpr size_t cost_of_a_node = 4, cost_of_an_activation = 16;

} // namespace

Graph::Graph(Wiring wiring) : wiring_(std::move(wiring)), cost_(cost_of_a_node * wiring_.rows) {
  for (const Block &block : wiring_.blocks) trained_weights_ += block.trained ? block.weights.size() : 0;
  for (const Step &step : wiring_.steps) {
    ordered_ |= step.kernel->traits.ordered;
    opaque_ |= step.kernel->traits.opaque;
    inputs_unwritten_ &= !step.destination.overlaps(inputs());
    scratch_rows_ = std::max(scratch_rows_, step.scratch_rows);
    cost_ += step.block != Step::no_block ? wiring_.blocks[step.block].weights.size()
                                          : cost_of_an_activation * step.destination.count;
  }
  forward_ = schedule_forward();
  direct_ = !recurrent() && forward_.cleared.empty() && std::ranges::all_of(forward_.entries, [](const auto &entry) {
    return entry.direct.function || entry.direct.affine;
  });
  for (const Reach reach : {Reach::trained, Reach::everything})
    backward_[static_cast<size_t>(reach)] = schedule_backward(reach);
}

Graph::Schedule Graph::schedule_forward() const {
  Schedule schedule;
  RowUse use(rows(), inputs());
  if (opaque_) use.need({0, rows()});
  for (const Step &step : wiring_.steps) {
    use.need(step.source), use.need(step.source2);
    // An activation's rows are never cleared: until it runs, they hold the delayed values.
    if (step.kernel->traits.activation && step.source != step.destination) use.set(step.destination);
    schedule.entries.push_back({step, use.write(step.destination), step.kernel->direct(step.destination.count)});
  }
  use.need(outputs());
  schedule.cleared = use.to_clear();
  return schedule;
}

Graph::Schedule Graph::schedule_backward(Reach reach) const {
  Schedule schedule;
  RowUse use(rows(), outputs());
  if (opaque_) use.need({0, rows()});
  for (size_t i = wiring_.steps.size(); i-- > 0;) {
    Step step = wiring_.steps[i];
    step.propagates |= reach == Reach::everything;
    const bool trains = step.block != Step::no_block && blocks()[step.block].trained;
    if (!step.propagates && !trains && !(recurrent() && step.kernel->traits.activation)) continue;
    use.need(step.destination);
    schedule.entries.push_back(
        {step, step.propagates ? use.write(step.source) : Write::add, step.kernel->direct(step.destination.count)});
    if (step.propagates) use.need(step.source2);
  }
  if (reach == Reach::everything) use.need(inputs());
  if (wiring_.exposed) use.need({0, rows()});
  schedule.cleared = use.to_clear();
  return schedule;
}

} // namespace nodal
