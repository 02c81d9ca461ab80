#include "lib/net/curvature.h"

#include <algorithm>

namespace nodal {
namespace {

struct LossDerivatives {
  LossSums sums;
  Matrix bend;
};

// Leaves the first derivatives in the tile.
LossDerivatives differentiate(const Graph &graph, const Loss &loss, Batch &batch) {
  const Matrix y = rows_of(batch.tile.value, graph.outputs()), bend = batch.room.take(y.rows, y.cols);
  const Matrix slope = rows_of(batch.tile.slope, graph.outputs());
  return {loss.evaluate({y, batch.targets, batch.weights, slope, bend}, batch.room), bend};
}

Matrix square(Vector partial, size_t size) { return {partial.data(), size, size}; }

// The only step that uses a block, if that is linear and nothing trained lies behind it.
const Step *lowest_linear_step(const Graph &graph, size_t block) {
  const Step *found = nullptr;
  for (const auto &entry : graph.forward().entries) {
    if (entry.step.block != block) continue;
    if (found || !entry.direct.affine || entry.step.propagates) return nullptr;
    found = &entry.step;
  }
  return found;
}

// Products of a tile's Hessian with unit vectors.
class UnitDirections {
public:
  UnitDirections(const Graph &graph, const Loss &loss, Batch &batch)
      : graph_(graph), batch_(batch), bend_(differentiate(graph, loss, batch).bend),
        unit_(batch.room.take(graph.trained_weights(), 1)) {
    backward(graph, batch.tile, Reach::trained, {});
    fill(unit_, 0);
  }

  // Adds the product for one weight of a block: to one column, or pattern by pattern.
  void add(const Matrix &product, size_t block, size_t weight) const {
    Tile &tile = batch_.tile;
    const WeightMap &direction = batch_.direction.assign_only(block, unit_.data);
    unit_.data[weight] = 1;
    fill(rows_of(tile.value_tangent, graph_.inputs()), 0);
    forward_tangents(graph_, tile, direction);
    multiply_elements(rows_of(tile.slope_tangent, graph_.outputs()), 1, bend_,
                      rows_of(tile.value_tangent, graph_.outputs()), Write::replace);
    backward_tangents(graph_, tile, Reach::trained, direction, batch_.gradient.assign(graph_, product));
    unit_.data[weight] = 0;
  }

  // Adds the rows of a lowest linear step. For each pattern, a weight there moves its unit as the bias does, times
  // its input. So one pair of passes and a matrix product serve all the weights of a unit.
  void add_by_unit(const Matrix &rows, const Step &step) const {
    const ConstMatrix x = rows_of(batch_.tile.value, step.source);
    const Matrix by_pattern = batch_.tile.aside.matrix(rows.cols, x.stride).col_block(0, x.cols);
    for (size_t j = 0, bias = x.rows * step.destination.count; j < step.destination.count; j++, bias++) {
      fill(by_pattern, 0);
      add(by_pattern, step.block, bias);
      multiply(rows.row_block(j * x.rows, x.rows), x, transposed(by_pattern), Write::add);
      nodal::add(as_column(rows.row(bias)), by_pattern);
    }
  }

private:
  const Graph &graph_;
  Batch &batch_;
  Matrix bend_, unit_;
};

} // namespace

void pattern_gradients(const Graph &graph, Batch &batch, const Matrix &jacobian) {
  fill(jacobian, 0);
  backward(graph, batch.tile, Reach::trained, batch.gradient.assign(graph, jacobian));
}

LossSums gauss_newton(Sweep &sweep, const Job &job, const Loss &loss, const Matrix &b, Vector gradient) {
  const Graph &graph = job.graph;
  const size_t size = graph.trained_weights(), outputs = graph.outputs().count;
  const size_t gradient_at = size * size, totals_at = gradient_at + gradient.size();

  const auto visit = [&](Batch &batch, Vector partial) {
    Tile &tile = batch.tile;
    const auto [sums, bend] = differentiate(graph, loss, batch);
    partial[totals_at] += sums.error, partial[totals_at + 1] += sums.squares, partial[totals_at + 2] += sums.pairs;
    if (!gradient.empty())
      backward(graph, tile, Reach::trained,
               batch.gradient.assign(graph, as_column(partial.subspan(gradient_at, size))));

    const Matrix jacobian = batch.room.take(size, tile.value.stride).col_block(0, tile.width());
    for (size_t k = 0; k < outputs; k++) {
      tile.scratch.reset();
      loss.hessian_root(rows_of(tile.slope, graph.outputs()), bend, k, tile.scratch);
      pattern_gradients(graph, batch, jacobian);
      add_gram(square(partial, size), jacobian);
    }
  };

  LossSums sums;
  fill(b, 0);
  std::ranges::fill(gradient, 0.0);
  const auto merge = [&](Vector partial) {
    for (size_t i = 0; i < size; i++) add(b.row(i).first(i + 1), partial.subspan(i * size, i + 1));
    add(gradient, partial.subspan(gradient_at, gradient.size()));
    sums += {partial[totals_at], partial[totals_at + 1], partial[totals_at + 2]};
  };

  sweep.run(job, {.order = Order::slopes,
                  .partial_size = totals_at + 3,
                  .visit = visit,
                  .merge = merge,
                  .extra_cost = outputs * (size * size / 2 + 8 * size),
                  .ordered = loss.custom != nullptr});
  return sums;
}

void hessian(Sweep &sweep, const Job &job, const Loss &loss, const Matrix &h) {
  const Graph &graph = job.graph;
  const size_t size = graph.trained_weights();

  const auto visit = [&](Batch &batch, Vector partial) {
    const UnitDirections directions(graph, loss, batch);
    batch.tile.fixed_inputs = !job.own_tile;
    size_t first = 0;
    for (size_t block = 0; block < graph.blocks().size(); block++) {
      if (!graph.blocks()[block].trained) continue;
      const Matrix rows = square(partial, size).row_block(first, graph.blocks()[block].weights.size());
      first += rows.rows;
      if (const Step *step = job.own_tile ? nullptr : lowest_linear_step(graph, block))
        directions.add_by_unit(rows, *step);
      else
        for (size_t i = 0; i < rows.rows; i++) directions.add(as_column(rows.row(i)), block, i);
    }
  };

  fill(h, 0);
  sweep.run(job, {.order = Order::tangents,
                  .partial_size = size * size,
                  .visit = visit,
                  .merge = [&](Vector partial) { add(h, square(partial, size)); },
                  .extra_cost = 4 * size * graph.cost(),
                  .ordered = loss.custom != nullptr});
}

} // namespace nodal
