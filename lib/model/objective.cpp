#include "lib/model/objective.h"

#include "lib/net/curvature.h"

#include <algorithm>

namespace nodal {

Objective::Objective(const ModelState &state, const Member &member, const Samples &rows, Penalty elimination)
    : weights_(member.weights), graph_(with_weights(state.topology, weights_).graph(Layout::compact)), rows_(rows),
      loss_{.softmax = state.softmax}, elimination_(elimination) {
  const WeightLayout layout(state.topology);
  for (size_t i = 0; i < layout.links.size(); i++) {
    const Link &link = state.topology.links[i];
    const LinkWeights &where = layout.links[i];
    if (!link.block.trained || where.connections.count == 0) continue;
    groups_.push_back({where.connections, true});
    if (link.destinations[0].layer + 1 < std::ssize(state.topology.layers)) groups_.push_back({where.biases, false});
  }
  for (size_t i = 0; i < layout.trained; i++)
    if (member.pruned[i]) pruned_.push_back(i);
}

LossSums Objective::sum_losses(const Samples &rows, Vector gradient) {
  return nodal::evaluate(sweep_, {graph_, rows}, loss_, {.gradient = gradient}).sums;
}

double Objective::evaluate(const Samples &batch, Vector gradient) {
  sums_ = sum_losses(batch, gradient);
  const double share = 1 / static_cast<double>(batch.size());
  double value = share * sums_.error;
  for (double &slope : gradient) slope *= share;
  for (const Group &group : groups_)
    for (const Penalty &penalty : {decay_, group.connections ? elimination_ : Penalty()}) {
      value += penalty.value(group.extent.of(weights()));
      if (!gradient.empty()) penalty.add_gradient(group.extent.of(gradient), group.extent.of(weights()));
    }
  if (!gradient.empty())
    for (const size_t i : pruned_) gradient[i] = 0;
  return value;
}

double Objective::loss_on(const Samples &rows) { return sum_losses(rows, {}).error / static_cast<double>(rows.size()); }

double Objective::redundancy() {
  const size_t outputs = graph_.outputs().count;
  if (outputs == 1 || loss_.softmax) return 1;
  const auto visit = [&](Batch &batch, Vector partial) {
    const Matrix errors = batch.room.take(outputs, batch.tile.width());
    loss_.evaluate({rows_of(batch.tile.value, graph_.outputs()), batch.targets, batch.weights, errors}, batch.room);
    add_gram({partial.data(), outputs, outputs}, errors);
  };
  std::vector<double> sums(outputs * outputs);
  sweep_.run({graph_, rows_},
             {.order = Order::values, .partial_size = sums.size(), .visit = visit, .merge = [&](Vector partial) {
                add(sums, partial);
              }});
  const ConstMatrix products(sums.data(), outputs, outputs);
  double squared_correlations = 0;
  for (size_t i = 0; i < outputs; i++)
    for (size_t j = 0; j < i; j++)
      if (products(i, i) > 0 && products(j, j) > 0)
        squared_correlations += products(i, j) / products(i, i) * products(i, j) / products(j, j);
  return 1 + 2 * squared_correlations / static_cast<double>(outputs);
}

std::vector<double> Objective::penalty_curvature() {
  std::vector<double> diagonal(weights().size());
  for (const Group &group : groups_)
    for (const Penalty &penalty : {decay_, group.connections ? elimination_ : Penalty()})
      penalty.add_curvature(group.extent.of(diagonal), group.extent.of(weights()));
  return diagonal;
}

void Objective::curvature(const Matrix &b) {
  gauss_newton(sweep_, {graph_, rows_}, loss_, b);
  const std::vector<double> diagonal = penalty_curvature();
  for (size_t i = 0; i < b.rows; i++) {
    const Matrix row = as_row(b.row(i).first(i + 1));
    scale_elements(row, 1 / static_cast<double>(rows_.size()), row, Write::replace);
    b(i, i) += diagonal[i];
  }
  for (const size_t i : pruned_) {
    std::fill_n(&b(i, 0), i + 1, 0.0);
    for (size_t j = i + 1; j < b.rows; j++) b(j, i) = 0;
  }
}

} // namespace nodal
