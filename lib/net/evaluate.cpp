#include "lib/net/evaluate.h"

#include <algorithm>

namespace nodal {

Evaluation evaluate(Sweep &sweep, const Job &job, const Loss &loss, const Wanted &wanted) {
  const Graph &graph = job.graph;
  const size_t inputs = graph.inputs().count, outputs = graph.outputs().count;
  const bool derivatives = !wanted.gradient.empty() || !wanted.input_slope.empty();
  const bool slopes = derivatives || wanted.last.size() > inputs + outputs;

  // A partial result holds the gradient, the input slope, the last pattern and four totals, in that order.
  const size_t input_slope_at = wanted.gradient.size(), last_at = input_slope_at + wanted.input_slope.size();
  const size_t totals_at = last_at + wanted.last.size();

  const auto visit = [&](Batch &batch, Vector partial) {
    Tile &tile = batch.tile;
    const Matrix slope = rows_of(tile.slope, graph.outputs());
    const LossSums sums = loss.evaluate(
        {rows_of(tile.value, graph.outputs()), batch.targets, batch.weights, slopes ? slope : Matrix()}, batch.room);
    double *const totals = &partial[totals_at];
    totals[0] += sums.error, totals[1] += sums.squares, totals[2] += sums.pairs, totals[3] += tile.width();

    if (!wanted.last.empty()) {
      const size_t p = tile.width() - 1;
      double *const end =
          std::copy_n(&batch.rows.targets(p, 0), outputs, std::copy_n(&batch.rows.x(p, 0), inputs, &partial[last_at]));
      for (size_t k = 0; end + k < totals; k++) end[k] = slope(k, p);
    }
    if (!derivatives) return;
    const Matrix gradient = wanted.gradient.empty() ? Matrix() : as_column(partial.first(input_slope_at));
    backward(graph, tile, wanted.input_slope.empty() ? Reach::trained : Reach::everything,
             batch.gradient.assign(graph, gradient));
    if (!wanted.input_slope.empty())
      add(as_column(partial.subspan(input_slope_at, inputs)), rows_of(tile.slope, graph.inputs()));
  };

  Evaluation result;
  const auto merge = [&](Vector partial) {
    const double *const totals = &partial[totals_at];
    if (totals[3] == 0) return;
    const Write write = result.patterns == 0 ? Write::replace : Write::add;
    result.sums += {totals[0], totals[1], totals[2]};
    result.patterns += static_cast<size_t>(totals[3]);
    for (const auto &[part, at] : {std::pair(wanted.gradient, size_t{0}), {wanted.input_slope, input_slope_at}})
      if (!part.empty()) scale_elements(as_row(part), 1, as_row(partial.subspan(at, part.size())), write);
    std::copy_n(&partial[last_at], wanted.last.size(), wanted.last.data());
  };

  sweep.run(job, {.order = slopes ? Order::slopes : Order::values,
                  .partial_size = totals_at + 4,
                  .visit = visit,
                  .merge = merge,
                  .ordered = loss.custom != nullptr});
  if (result.patterns == 0)
    for (const Vector part : {wanted.gradient, wanted.input_slope}) std::ranges::fill(part, 0.0);
  return result;
}

void predict(Sweep &sweep, const Job &job, const Matrix &y) {
  const auto visit = [&](Batch &batch, Vector) {
    transpose(y.row_block(batch.first, batch.tile.width()), rows_of(batch.tile.value, job.graph.outputs()));
  };
  sweep.run(job, {.order = Order::values, .partial_size = 0, .visit = visit, .merge = [](Vector) {}});
}

} // namespace nodal
