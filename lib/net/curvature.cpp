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
    Tile &tile = batch.tile;
    const Matrix bend = differentiate(graph, loss, batch).bend, unit = batch.room.take(size, 1);
    backward(graph, tile, Reach::trained, {});
    fill(unit, 0);
    tile.fixed_inputs = !job.own_tile;
    size_t row = 0;
    for (size_t block = 0; block < graph.blocks().size(); block++) {
      if (!graph.blocks()[block].trained) continue;
      const WeightMap &direction = batch.direction.assign_only(block, unit.data);
      for (size_t i = 0; i < graph.blocks()[block].weights.size(); i++, row++) {
        unit.data[i] = 1;
        fill(rows_of(tile.value_tangent, graph.inputs()), 0);
        forward_tangents(graph, tile, direction);
        multiply_elements(rows_of(tile.slope_tangent, graph.outputs()), 1, bend,
                          rows_of(tile.value_tangent, graph.outputs()), Write::replace);
        backward_tangents(graph, tile, Reach::trained, direction,
                          batch.gradient.assign(graph, as_column(square(partial, size).row(row))));
        unit.data[i] = 0;
      }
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
