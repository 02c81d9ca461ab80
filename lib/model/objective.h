// What every trainer minimises for one member: the mean loss of a row, plus the penalties, over the unpruned weights.
#pragma once

#include "lib/model/samples.h"
#include "lib/net/evaluate.h"
#include "lib/train/penalty.h"

namespace nodal {

class Objective {
public:
  // Weights that decay: a link's connections, or its biases unless it feeds the outputs.
  struct Group {
    Extent extent;
    bool connections; // only these are eliminated and pruned
  };

  // The rows are borrowed, and their weights have a mean near 1.
  Objective(const ModelState &state, const Member &member, const Samples &rows, Penalty elimination);

  const Samples &rows() const { return rows_; }
  bool softmax() const { return loss_.softmax; }
  const Graph &graph() const { return graph_; }
  Vector weights() { return {weights_.data(), graph_.trained_weights()}; }
  const std::vector<double> &all_weights() const { return weights_; } // with the locked ones
  std::span<const size_t> pruned() const { return pruned_; }
  std::span<const Group> groups() const { return groups_; }

  double decay() const { return decay_.strength; }
  void set_decay(double strength) { decay_.strength = strength; }

  // The value at the present weights, and the gradient unless that is empty, from all the rows or from a batch.
  double evaluate(Vector gradient = {}) { return evaluate(rows_, gradient); }
  double evaluate(const Samples &batch, Vector gradient);
  const LossSums &sums() const { return sums_; } // of the latest evaluation

  // The mean loss of other rows, without the penalties.
  double loss_on(const Samples &rows);

  // How many times over the outputs' errors say the same thing: from 1, if they are uncorrelated, to their number.
  double redundancy();

  // The Gauss-Newton matrix with the penalties' curvature, in the lower triangle. A pruned weight's row and column
  // are 0.
  void curvature(const Matrix &b);
  std::vector<double> penalty_curvature();

private:
  LossSums sum_losses(const Samples &rows, Vector gradient);

  std::vector<double> weights_;
  Graph graph_;
  Samples rows_;
  Loss loss_;
  Penalty decay_, elimination_;
  std::vector<Group> groups_;
  std::vector<size_t> pruned_;
  Sweep sweep_;
  LossSums sums_;
};

} // namespace nodal
