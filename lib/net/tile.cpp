#include "lib/net/tile.h"

#include <algorithm>

namespace nodal {
namespace {

using Entry = Graph::Schedule::Entry;

void clear(const Matrix &matrix, const Graph::Schedule &schedule) {
  for (const RowRange &range : schedule.cleared) std::fill_n(&matrix(range.first, 0), range.count * matrix.stride, 0.0);
}

// The operands of a pass for values.
struct ValueRows {
  using Mode = Values;
  const Graph &graph;
  Tile &tile;

  const Matrix &slopes_written() const { return tile.slope; }
  Matrix value(RowRange range) const { return rows_of(tile.value, range); }
  Matrix slope(RowRange range) const { return rows_of(tile.slope, range); }
  ConstMatrix weights(size_t block) const { return as_column(graph.blocks()[block].weights); }
  ConstMatrix source(const Step &step) const { return value(step.source); }
  static Matrix result(const Matrix &rows, bool = false) { return rows; }
  static Matrix gradient(const Matrix &place) { return place; }
};

// The operands of a pass for tangents, whose results come without values so that those stay as they are.
struct TangentRows {
  using Mode = Tangents;
  const Graph &graph;
  Tile &tile;
  const WeightMap &direction;

  const Matrix &slopes_written() const { return tile.slope_tangent; }
  Dual value(RowRange range) const { return {rows_of(tile.value, range), rows_of(tile.value_tangent, range).data}; }
  Dual slope(RowRange range) const { return {rows_of(tile.slope, range), rows_of(tile.slope_tangent, range).data}; }
  ConstDual weights(size_t block) const {
    return {as_column(graph.blocks()[block].weights), direction(graph, block).data};
  }
  ConstDual source(const Step &step) const {
    const bool constant = tile.fixed_inputs && graph.only_inputs(step.source) && !step.kernel->traits.activation;
    return constant ? ConstDual(value(step.source).value()) : value(step.source);
  }
  static Dual result(const Dual &rows, bool with_value = false) { return with_value ? rows : gradient(rows.tangent()); }
  static Dual gradient(const Matrix &place) {
    return {Matrix(nullptr, place.rows, place.cols, place.stride), place.data};
  }
};

template <class Rows> [[gnu::noinline]] void step_forward(const Rows &rows, const Entry &entry) {
  const Step &step = entry.step;
  using Mode = typename Rows::Mode;
  rows.tile.scratch.reset();
  step.kernel->forward(Forward<Mode>{rows.source(step), rows.value(step.source2),
                                     step.block == Step::no_block ? typename Mode::In() : rows.weights(step.block),
                                     Rows::result(rows.value(step.destination), step.kernel->traits.activation),
                                     entry.write, rows.tile.scratch});
}

template <class Rows>
[[gnu::noinline]] void step_backward(const Rows &rows, const Entry &entry, const WeightMap &gradient) {
  const Step &step = entry.step;
  using Mode = typename Rows::Mode;
  const auto wanted = [&](RowRange range) {
    return step.propagates && range.count > 0 ? Rows::result(rows.slope(range)) : typename Mode::Out();
  };
  const Matrix dw = gradient(rows.graph, step.block);
  if (!step.propagates && !dw) return;
  rows.tile.scratch.reset();
  step.kernel->backward(Backward<Mode>{rows.source(step), rows.value(step.source2),
                                       step.block == Step::no_block ? typename Mode::In() : rows.weights(step.block),
                                       rows.value(step.destination), rows.slope(step.destination), wanted(step.source),
                                       wanted(step.source2), Rows::gradient(dw), entry.write, rows.tile.scratch});
}

// For tiles of width 1. These return false, having done nothing, unless the kernel has a direct form.
inline bool directly_forward(const Graph &graph, double *values, const Entry &entry) {
  const RowRange from = entry.step.source, to = entry.step.destination;
  double *const x = values + from.first, *const y = values + to.first;
  if (entry.direct.function)
    entry.direct.function->values(y, x, to.count);
  else if (entry.direct.affine)
    multiply_vector(y, to.count, x, from.count, graph.blocks()[entry.step.block].weights.data(), entry.write);
  else
    return false;
  return true;
}

inline bool directly_backward(const ValueRows &rows, const Entry &entry, const WeightMap &gradient) {
  const auto &[graph, tile] = rows;
  if (tile.value.stride != 1) return false;
  const RowRange from = entry.step.source, to = entry.step.destination;
  const double *const x = tile.value.data + from.first, *const dy = tile.slope.data + to.first;
  double *const dx = entry.step.propagates ? tile.slope.data + from.first : nullptr;
  if (entry.direct.function && dx)
    entry.direct.function->times_slope(dx, x, tile.value.data + to.first, dy, to.count);
  else if (const Matrix dw = gradient(graph, entry.step.block); entry.direct.affine && dw.stride <= 1)
    multiply_vector_backward(dx, dw.data, dy,
                             {x, graph.blocks()[entry.step.block].weights.data(), to.count, from.count, entry.write});
  else
    return false;
  return true;
}

bool directly_backward(const TangentRows &, const Entry &, const WeightMap &) { return false; }

// In a recurrent graph, a step that comes before an activation read that activation's previous outputs. Later
// passes show it the same, by exchanging them with the current ones for the time being. Such tiles have width 1.
void exchange(const Matrix &a, const Matrix &b, RowRange range) {
  std::swap_ranges(a.data + range.first, a.data + range.first + range.count, b.data + range.first);
}

template <class Body> void for_each_activation(const Graph &graph, const Body &body) {
  for (const Entry &entry : graph.forward().entries)
    if (entry.step.kernel->traits.activation) body(entry.step.destination);
}

template <class Rows> void run_backward(const Rows &rows, Reach reach, const WeightMap &gradient) {
  const Graph &graph = rows.graph;
  const Graph::Schedule &schedule = graph.backward(reach);
  clear(rows.slopes_written(), schedule);
  const auto step = [&](const Entry &entry) {
    if (!directly_backward(rows, entry, gradient)) step_backward(rows, entry, gradient);
  };
  if (!graph.recurrent()) return void(std::ranges::for_each(schedule.entries, step));

  // A delayed value is a constant: its tangent is 0, and what is added to its slope is dropped.
  Tile &tile = rows.tile;
  const Matrix aside = tile.aside.matrix(2 * graph.rows(), 1);
  std::fill_n(aside.data, aside.rows, 0.0);
  const auto change_over = [&](RowRange range) {
    exchange(tile.value, tile.past, range);
    exchange(rows.slopes_written(), aside, range);
    if constexpr (std::is_same_v<Rows, TangentRows>)
      exchange(tile.value_tangent, aside.row_block(graph.rows(), graph.rows()), range);
  };
  for (const Entry &entry : schedule.entries) {
    step(entry);
    if (entry.step.kernel->traits.activation) change_over(entry.step.destination);
  }
  for_each_activation(graph, change_over);
}

} // namespace

const WeightMap &WeightMap::assign(const Graph &graph, const Matrix &flat) {
  places_.resize(graph.blocks().size());
  cols_ = flat.cols, stride_ = flat.stride;
  size_t first = 0;
  for (size_t i = 0; i < places_.size(); i++) {
    const Block &block = graph.blocks()[i];
    places_[i] = block.trained ? flat.row_block(first, 0).data : nullptr;
    if (block.trained) first += block.weights.size();
  }
  return *this;
}

const WeightMap &WeightMap::assign_only(size_t block, double *place) {
  places_.assign(block + 1, nullptr);
  places_[block] = place;
  cols_ = stride_ = 1;
  return *this;
}

void forward(const Graph &graph, Tile &tile) {
  if (graph.recurrent()) std::copy_n(tile.value.data, graph.rows(), tile.past.data);
  clear(tile.value, graph.forward());
  for (const Entry &entry : graph.forward().entries)
    if (tile.value.stride != 1 || !directly_forward(graph, tile.value.data, entry))
      step_forward(ValueRows{graph, tile}, entry);
}

void forward_directly(const Graph &graph, double *values) {
  for (const Entry &entry : graph.forward().entries) directly_forward(graph, values, entry);
}

void backward(const Graph &graph, Tile &tile, Reach reach, const WeightMap &gradient) {
  run_backward(ValueRows{graph, tile}, reach, gradient);
}

void forward_tangents(const Graph &graph, Tile &tile, const WeightMap &direction) {
  clear(tile.value_tangent, graph.forward());
  if (graph.recurrent())
    for_each_activation(graph, [&](RowRange range) {
      exchange(tile.value, tile.past, range);
      fill(rows_of(tile.value_tangent, range), 0);
    });
  for (const Entry &entry : graph.forward().entries) {
    if (graph.recurrent() && entry.step.kernel->traits.activation)
      exchange(tile.value, tile.past, entry.step.destination);
    step_forward(TangentRows{graph, tile, direction}, entry);
  }
}

void backward_tangents(const Graph &graph, Tile &tile, Reach reach, const WeightMap &direction,
                       const WeightMap &gradient_tangent) {
  run_backward(TangentRows{graph, tile, direction}, reach, gradient_tangent);
}

} // namespace nodal
