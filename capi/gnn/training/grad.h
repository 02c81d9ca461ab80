// gnn_grad: the mean cost of some patterns, and its gradients.
#pragma once

#include "capi/gnn/nodes/translate.h"
#include "capi/gnn/training/criterion.h"
#include "lib/net/single_pass.h"

#include <libgnn/gnn_evaluation.h>

namespace nodal::gnn {

// Which gradients to store, besides the cost.
struct Gradients {
  bool by_inputs = false, by_parameters = false;
};

class Grad : public gnn_grad {
public:
  Grad(gnn_node *node, gnn_criterion *criterion, gnn_dataset *data);

  // Stores mp and me, and mdx and mdw if asked. Bad data leave them all as they were.
  void evaluate(Range range, Gradients wanted);

  // The node's parameters, checked to be l in number still.
  const gnn_pbundle &parameters() const;

  // A trainer's sums before it counted its present minibatch, if it has. Its own struct has no room for them.
  struct EpochSums {
    double cost, weight;
  };
  std::optional<EpochSums> sums_before_batch;

private:
  // Weighted sums over the patterns. The gradients' are in sum_dx_ and sum_dw_, and all but `weight` lack `scale`.
  struct Sums {
    double cost, weight, scale;
  };
  Sums sum_tiles(const Graph &graph, const ScaledLoss &loss, Range range, Gradients wanted);
  Sums sum_patterns(gnn_criterion &criterion, const std::optional<ScaledLoss> &loss, Range range, Gradients wanted);
  void store_means(const Sums &sums, Gradients wanted);
  void store_one_pattern(const Graph &graph, const ScaledLoss &loss, Range range, Gradients wanted);
  void add_penalty_gradient(const Regulariser &regulariser);
  void check_sizes() const;

  std::vector<OwnedVector> vectors_;
  std::vector<double> sum_dx_, sum_dw_;
  Translation translation_;
  Sweep sweep_;
  SinglePass single_;
  Buffer fetched_;
};

inline Grad &grad_arg(gnn_grad *grad) { return static_cast<Grad &>(required("the gnn_grad", grad)); }

// Calls visit(handle, first) for each handle, whose parameters start at index `first` of the bundle's vector.
template <class Visit> void for_each_handle(const gnn_pbundle &bundle, const Visit &visit) {
  size_t first = 0;
  for (gnn_phandle &handle : Handles(bundle)) {
    visit(handle, first);
    first += weights(handle).size();
  }
}

// Gives each free parameter i the value value_of(i).
template <class ValueOf> void set_free_parameters(const gnn_pbundle &bundle, const ValueOf &value_of) {
  for_each_handle(bundle, [&](gnn_phandle &handle, size_t first) {
    Vector w = weights(handle);
    const int *frozen = flags(handle).data();
    for (size_t i = 0; i < w.size(); i++)
      if (!frozen[i]) w[i] = value_of(first + i);
  });
}

// Zeroes the entries of a vector that belong to frozen parameters.
void zero_frozen(const gnn_pbundle &bundle, Vector values);

} // namespace nodal::gnn
