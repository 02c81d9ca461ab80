#include "lib/model/predict.h"

#include "lib/model/samples.h"
#include "lib/net/curvature.h"
#include "lib/net/transforms.h"

#include <algorithm>
#include <numeric>

namespace nodal {
namespace {

// Visits every tile of x. Loading a tile finds bad inputs at no cost, so x is searched only if some row was left out.
void sweep_rows(const Model &model, const Graph &graph, const ConstMatrix &x, Order order, size_t extra_cost,
                FunctionRef<void(Batch &)> visit) {
  const auto count_and_visit = [&](Batch &batch, Vector count) {
    count[0] += static_cast<double>(batch.tile.width());
    visit(batch);
  };
  size_t visited = 0;
  model.workspace.borrow([&](Model::Workspace &room) {
    room.sweep.run({graph, MemoryRows({x}), {.active = true, .limit = HUGE_VAL}},
                   {.order = order,
                    .partial_size = 1,
                    .visit = count_and_visit,
                    .merge = [&](Vector count) { visited += static_cast<size_t>(count[0]); },
                    .extra_cost = extra_cost});
  });
  if (visited < x.rows) check_finite(x, "x");
}

constexpr size_t stack_rows = 2048, few_rows = 4;

// A softmax of one column, which needs no scratch.
void exponentiate_and_normalise(Vector y) {
  add(as_row(y), -std::ranges::max(y));
  apply(Function::exp, as_row(y), as_row(y));
  const double sum = std::accumulate(y.begin(), y.end(), 0.0);
  for (double &value : y) value /= sum;
}

// `pass` runs the graph on `values`, a tile of width 1.
template <class Pass>
void predict_singly(const Model &model, const ConstMatrix &x, const Matrix &y, double *values, const Pass &pass) {
  const Graph &graph = model.network().graph();
  for (size_t row = 0; row < x.rows; row++) {
    if (!copy_finite(values + graph.inputs().first, &x(row, 0), x.cols)) check_finite(x, "x");
    pass();
    for (size_t k = 0; k < y.cols; k++) y(row, k) = values[graph.outputs().first + k];
    if (model.state().softmax) exponentiate_and_normalise(y.row(row));
  }
}

// Sets the output slopes that ask for the derivatives of output k.
Matrix select_output(const Graph &graph, Tile &tile, size_t k) {
  const Matrix slope = rows_of(tile.slope, graph.outputs());
  fill(slope, 0);
  fill(slope.row_block(k, 1), 1);
  return slope;
}

// Running sums over the members, for each output and pattern of a tile.
struct Spread {
  Matrix mean, squares, leverage;

  void add_member(const ConstMatrix &y, size_t earlier) const {
    for (size_t k = 0; k < y.rows; k++)
      for (size_t p = 0; p < y.cols; p++) {
        const double miss = y(k, p) - mean(k, p);
        mean(k, p) += miss / static_cast<double>(earlier + 1);
        squares(k, p) += miss * (y(k, p) - mean(k, p));
      }
  }
};

// leverage(k, p) += |R g|², for the gradient g of output k at pattern p.
void add_leverage(const Matrix &leverage, const Graph &graph, Batch &batch, const ConstMatrix &r, const Matrix &room) {
  const Matrix gradients = room.row_block(0, r.rows), products = room.row_block(r.rows, r.rows);
  for (size_t k = 0; k < leverage.rows; k++) {
    select_output(graph, batch.tile, k);
    pattern_gradients(graph, batch, gradients);
    multiply(products, r, gradients, Write::replace);
    multiply_elements(leverage.row_block(k, 1), 1, products, products, Write::add);
  }
}

} // namespace

void predict(const Model &model, const ConstMatrix &x, const Matrix &y) {
  const Graph &graph = model.network().graph();
  if (x.rows <= few_rows && graph.direct() && graph.rows() <= stack_rows) {
    alignas(64) double values[stack_rows];
    return predict_singly(model, x, y, values, [&] { forward_directly(graph, values); });
  }
  if (x.rows <= few_rows)
    return model.workspace.borrow([&](Model::Workspace &room) {
      room.tile.value = room.column.matrix(graph.rows(), 1);
      predict_singly(model, x, y, room.tile.value.data, [&] { forward(graph, room.tile); });
    });
  sweep_rows(model, graph, x, Order::values, 0, [&](Batch &batch) {
    const Matrix outputs = rows_of(batch.tile.value, graph.outputs());
    if (model.state().softmax) softmax(outputs, outputs, batch.room);
    transpose(y.row_block(batch.first, outputs.cols), outputs);
  });
}

void predict_jacobians(const Model &model, const ConstMatrix &x, const Matrix &jacobians) {
  const Graph &graph = model.network().graph();
  const size_t outputs = graph.outputs().count;
  sweep_rows(model, graph, x, Order::slopes, outputs * graph.cost(), [&](Batch &batch) {
    Tile &tile = batch.tile;
    const Matrix probabilities = model.state().softmax ? batch.room.take(outputs, tile.width()) : Matrix();
    if (probabilities) softmax(probabilities, rows_of(tile.value, graph.outputs()), batch.room);
    for (size_t k = 0; k < outputs; k++) {
      const Matrix slope = select_output(graph, tile, k);
      tile.scratch.reset();
      if (probabilities) softmax_backward(slope, probabilities, slope, tile.scratch);
      backward(graph, tile, Reach::everything, {});
      transpose(jacobians.row_block(batch.first, tile.width()).col_block(k * x.cols, x.cols),
                rows_of(tile.slope, graph.inputs()));
    }
  });
}

// The variance is that of the noise, plus the mean of the members' own, plus that between them.
void predict_deviations(const Model &model, const ConstMatrix &x, const Matrix &deviations) {
  const ModelState &state = model.state();
  if (state.softmax) fail(Fault::argument, "a softmax model has no deviations: its outputs are probabilities");
  if (state.noise.empty()) fail(Fault::argument, "the model has not been fitted");
  const Graph &first = model.member_networks()[0].graph(); // all members' tiles have its layout
  const size_t size = first.trained_weights(), outputs = deviations.cols, members = state.member_count;
  const size_t cost = members * (first.cost() + outputs * state.members[0].posterior.size());

  sweep_rows(model, first, x, Order::slopes, cost, [&](Batch &batch) {
    Tile &tile = batch.tile;
    const size_t width = tile.width();
    const auto zeros = [&] {
      const Matrix matrix = batch.room.take(outputs, width);
      return fill(matrix, 0), matrix;
    };
    const Spread spread{zeros(), zeros(), zeros()};
    Matrix room;
    for (size_t m = 0; m < members; m++) {
      const Graph &graph = model.member_networks()[m].graph();
      const Matrix inputs = rows_of(tile.value, graph.inputs());
      for (size_t i = 0; i < x.cols; i++)
        for (size_t p = 0; p < width; p++) inputs(i, p) = state.input_scales[i].apply(batch.rows.x(p, i));
      forward(graph, tile);
      spread.add_member(rows_of(tile.value, graph.outputs()), m);
      const std::vector<double> &posterior = state.members[m].posterior;
      if (posterior.empty()) continue;
      if (!room) room = batch.room.take(2 * size, tile.value.stride).col_block(0, width);
      add_leverage(spread.leverage, graph, batch, {posterior.data(), size, size}, room);
    }
    for (size_t p = 0; p < width; p++)
      for (size_t k = 0; k < outputs; k++) {
        const double uncertainty = state.noise[k] * spread.leverage(k, p) + spread.squares(k, p);
        deviations(batch.first + p, k) =
            state.target_scales[k].spread * std::sqrt(state.noise[k] + uncertainty / static_cast<double>(members));
      }
  });
}

} // namespace nodal
