// One pattern is a tile of width 1 as it stands.
#include "lib/net/single_pass.h"

#include <algorithm>

namespace nodal {

double SinglePass::run(const Graph &graph, const Loss &loss, ConstVector x, ConstVector targets, double weight,
                       const Wanted &wanted) {
  const Matrix rows = storage_.matrix(2 * graph.rows(), 1);
  tile_.value = rows.row_block(0, graph.rows());
  tile_.slope = rows.row_block(graph.rows(), graph.rows());
  std::ranges::copy(x, rows_of(tile_.value, graph.inputs()).data);
  forward(graph, tile_);

  const bool derivatives = !wanted.gradient.empty() || !wanted.input_slope.empty();
  const LossOperands operands{rows_of(tile_.value, graph.outputs()), as_column(targets), ConstMatrix(&weight, 1, 1),
                              derivatives ? rows_of(tile_.slope, graph.outputs()) : Matrix()};
  const double error = loss.evaluate(operands, tile_.scratch).error;
  if (!derivatives) return error;

  std::ranges::fill(wanted.gradient, 0.0);
  gradient_.assign(graph, wanted.gradient.empty() ? Matrix() : as_column(wanted.gradient));
  backward(graph, tile_, wanted.input_slope.empty() ? Reach::trained : Reach::everything, gradient_);
  std::copy_n(rows_of(tile_.slope, graph.inputs()).data, wanted.input_slope.size(), wanted.input_slope.data());
  return error;
}

} // namespace nodal
