// The criterion base, and the three built-in losses.
#include "capi/gnn/training/criterion.h"

#include <libgnn/gnn_cross_entropy.h>
#include <libgnn/gnn_mse.h>
#include <libgnn/gnn_msre.h>

namespace nodal::gnn {
namespace {

static_assert(GNN_CROSS_ENTROPY_EPS == cross_entropy_floor);

struct LossKind {
  const char *type;
  gnn_criterion_e e;
  gnn_criterion_dy dy;
  ErrorFunction function;
  bool mean_square; // the core's squares are halved, and summed over the outputs

  ScaledLoss of_size(size_t m) const { return {function, mean_square ? 2.0 / m : 1}; }
};

constexpr LossKind mse{"gnn_mse", gnn_mse_e, gnn_mse_dy, ErrorFunction::quadratic, true};
constexpr LossKind msre{"gnn_msre", gnn_msre_e, gnn_msre_dy, ErrorFunction::relative_quadratic, true};
constexpr LossKind cross_entropy{"gnn_cross_entropy", gnn_cross_entropy_e, gnn_cross_entropy_dy,
                                 ErrorFunction::floored_cross_entropy, false};

struct PlainCriterion : gnn_criterion {
  using Base = gnn_criterion;
};

gnn_criterion *new_loss(const char *caller, const LossKind &kind, size_t size) {
  return guarded(caller, nullptr, [&]() -> gnn_criterion * {
    auto criterion = create<PlainCriterion>();
    init_criterion(*criterion, kind.type, size, kind.e, kind.dy);
    return criterion.release();
  });
}

double loss_cost(const char *caller, const LossKind &kind, gnn_criterion *crit, const gsl_vector *y,
                 const gsl_vector *t) {
  double cost = 0;
  int status = guarded(caller, [&] {
    size_t m = required("the criterion", crit).m;
    cost = kind.of_size(m).evaluate(column_arg("y", y, m), column_arg("t", t, m));
  });
  return status == GSL_EDOM ? NAN : cost;
}

int loss_slope(const char *caller, const LossKind &kind, gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t,
               gsl_vector *dy) {
  return guarded(caller, [&] {
    size_t m = required("the criterion", crit).m;
    kind.of_size(m).evaluate(column_arg("y", y, m), column_arg("t", t, m), column_arg("dy", dy, m));
  });
}

} // namespace

void init_criterion(gnn_criterion &criterion, const char *type, size_t size, gnn_criterion_e e, gnn_criterion_dy dy) {
  require(e && dy, "a criterion needs both its e and its dy callback");
  size_arg("the size", size);
  criterion.type = copy_of_type(type);
  criterion.m = size;
  criterion.y = criterion.t = nullptr;
  criterion.e = e;
  criterion.dy = dy;
}

double evaluate_cost(gnn_criterion &criterion, const gsl_vector *y, const gsl_vector *t) {
  vector_arg("y", y, criterion.m);
  vector_arg("t", t, criterion.m);
  criterion.y = y;
  criterion.t = t;
  return criterion.e(&criterion, y, t);
}

void evaluate_slope(gnn_criterion &criterion, gsl_vector *dy) {
  vector_arg("dy", dy, criterion.m);
  require(criterion.y && criterion.t, "gnn_criterion_evaluate_e must come first");
  pass_up(criterion.dy(&criterion, criterion.y, criterion.t, dy));
}

void ScaledLoss::check(const ConstMatrix &targets) const {
  if (function != ErrorFunction::relative_quadratic) return;
  for (size_t i = 0; i < targets.rows; i++)
    for (double target : targets.row(i))
      if (target == 0) fail_with(GSL_EDOM, "the relative error is undefined for a target of 0");
}

double ScaledLoss::evaluate(const ConstMatrix &y, const ConstMatrix &t, const Matrix &slope) const {
  check(t);
  return sum_losses(function, false, {y, t, ConstMatrix(&scale, 1, 1), slope}).error;
}

std::optional<ScaledLoss> built_in_loss(const gnn_criterion &criterion) {
  for (const LossKind *kind : {&mse, &msre, &cross_entropy})
    if (criterion.e == kind->e && criterion.dy == kind->dy) return kind->of_size(criterion.m);
  return {};
}

} // namespace nodal::gnn

using namespace nodal::gnn;

int gnn_criterion_init(gnn_criterion *crit, const char *type, size_t size, gnn_criterion_e e, gnn_criterion_dy dy,
                       gnn_criterion_destructor destroy) {
  return guarded(__func__, [&] {
    required("the criterion", crit) = {}; // so that it can be destroyed even if the rest fails
    init_criterion(*crit, type, size, e, dy);
    crit->destroy = or_nothing(destroy);
  });
}

void gnn_criterion_destroy(gnn_criterion *crit) { destroy(crit); }

size_t gnn_criterion_get_size(gnn_criterion *crit) {
  return guarded(__func__, 0, [&] { return required("the criterion", crit).m; });
}

const char *gnn_criterion_get_type(gnn_criterion *crit) {
  return guarded(__func__, nullptr, [&] { return required("the criterion", crit).type; });
}

double gnn_criterion_evaluate_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return guarded(__func__, 0.0, [&] { return evaluate_cost(required("the criterion", crit), y, t); });
}

int gnn_criterion_evaluate_dy(gnn_criterion *crit, gsl_vector *dy) {
  return guarded(__func__, [&] { evaluate_slope(required("the criterion", crit), dy); });
}

int gnn_criterion_eval_dy(gnn_criterion *crit, gsl_vector *dy) {
  return guarded(__func__, [&] { evaluate_slope(required("the criterion", crit), dy); });
}

gnn_criterion *gnn_mse_new(size_t size) { return new_loss(__func__, mse, size); }

double gnn_mse_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return loss_cost(__func__, mse, crit, y, t);
}

int gnn_mse_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy) {
  return loss_slope(__func__, mse, crit, y, t, dy);
}

gnn_criterion *gnn_msre_new(size_t size) { return new_loss(__func__, msre, size); }

double gnn_msre_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return loss_cost(__func__, msre, crit, y, t);
}

int gnn_msre_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy) {
  return loss_slope(__func__, msre, crit, y, t, dy);
}

gnn_criterion *gnn_cross_entropy_new(size_t size) { return new_loss(__func__, cross_entropy, size); }

double gnn_cross_entropy_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return loss_cost(__func__, cross_entropy, crit, y, t);
}

int gnn_cross_entropy_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy) {
  return loss_slope(__func__, cross_entropy, crit, y, t, dy);
}
