// Criteria: calling any of them, and seeing the core's losses and penalties in the built-in ones.
#pragma once

#include "capi/gnn/nodes/bundle.h"
#include "capi/gnn/training/objects.h"
#include "lib/linalg/losses.h"
#include "lib/train/penalty.h"

#include <libgnn/gnn_criterion.h>

#include <optional>

namespace nodal::gnn {

// Sets every field but the destroy hook.
void init_criterion(gnn_criterion &criterion, const char *type, size_t size, gnn_criterion_e e, gnn_criterion_dy dy);

// Through the stored callbacks. The slope is that of the pair whose cost was last taken.
double evaluate_cost(gnn_criterion &criterion, const gsl_vector *y, const gsl_vector *t);
void evaluate_slope(gnn_criterion &criterion, gsl_vector *dy);

// A built-in criterion is one of the core's error functions, times a factor.
struct ScaledLoss {
  ErrorFunction function;
  double scale;

  void check(const ConstMatrix &targets) const; // throws what becomes GSL_EDOM

  // The cost of one pattern, and its slope unless that is absent.
  double evaluate(const ConstMatrix &y, const ConstMatrix &t, const Matrix &slope = {}) const;
};
std::optional<ScaledLoss> built_in_loss(const gnn_criterion &criterion);

// Weight decay or weight elimination.
struct Regulariser : gnn_criterion {
  using Base = gnn_criterion;

  Penalty::Kind kind;
  double nu, wp;
  Owned<gnn_criterion> inner;
  Bundle bundle;

  Penalty penalty() const {
    return kind == Penalty::Kind::decay ? Penalty::decay(nu / 2) : Penalty::elimination(nu, wp);
  }
  double value() const;
};

// Null for any other criterion, and if a program has replaced a callback.
const Regulariser *built_in_regulariser(gnn_criterion &criterion);

} // namespace nodal::gnn
