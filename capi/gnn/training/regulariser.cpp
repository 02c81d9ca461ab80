// Weight decay and weight elimination: another criterion, plus one of the core's penalties on a bundle.
#include "capi/gnn/nodes/node.h"
#include "capi/gnn/training/criterion.h"

#include <libgnn/gnn_weight_decay.h>
#include <libgnn/gnn_weight_elimination.h>

namespace nodal::gnn {
namespace {

struct RegulariserKind {
  const char *type;
  gnn_criterion_e e;
  gnn_criterion_dy dy;
  Penalty::Kind penalty;
};

constexpr RegulariserKind decay{"gnn_weight_decay", gnn_weight_decay_e, gnn_weight_decay_dy, Penalty::Kind::decay};
constexpr RegulariserKind elimination{"gnn_weight_elimination", gnn_weight_elimination_e, gnn_weight_elimination_dy,
                                      Penalty::Kind::elimination};
constexpr const char *default_type = "gnn_weight";
constexpr double unused_wp = 1;

Regulariser &regulariser_arg(const RegulariserKind &kind, gnn_criterion *crit) {
  if (!crit || !is_kind<Regulariser>(*crit) || as<Regulariser>(crit).kind != kind.penalty)
    fail(Fault::argument, "the criterion is not a %s", kind.type);
  return as<Regulariser>(crit);
}

gnn_criterion *new_on_bundle(const char *caller, const RegulariserKind &kind, gnn_criterion *crit, double nu, double wp,
                             gnn_pbundle *bundle) {
  return guarded(caller, nullptr, [&]() -> gnn_criterion * {
    required("the criterion", crit), required("the bundle", bundle);
    non_negative_arg("nu", nu), positive_arg("wp", wp);
    auto regulariser = create<Regulariser>();
    init_criterion(*regulariser, kind.type, crit->m, kind.e, kind.dy);
    regulariser->kind = kind.penalty;
    regulariser->nu = nu;
    regulariser->wp = wp;
    regulariser->inner.reset(crit);
    regulariser->bundle.reset(bundle);
    return regulariser.release();
  });
}

// As in libgnn, a failure is reported a second time, as that of an inner step.
gnn_criterion *new_on_type(const char *caller, const RegulariserKind &kind, gnn_criterion *crit, double nu, double wp,
                           gnn_node *node, const char *type) {
  gnn_pbundle *bundle =
      guarded(caller, nullptr, [&] { return search_params(node_arg(node), &required("the type", type)).release(); });
  gnn_criterion *regulariser = bundle ? new_on_bundle(caller, kind, crit, nu, wp, bundle) : nullptr;
  if (regulariser) return regulariser;
  if (bundle) DestroyBundle()(bundle);
  guarded(caller, [&] { fail_with(GSL_EFAILED, "the %s criterion could not be made", kind.type); });
  return nullptr;
}

double penalised_cost(const char *caller, const RegulariserKind &kind, gnn_criterion *crit, const gsl_vector *y,
                      const gsl_vector *t) {
  return guarded(caller, 0.0, [&] {
    Regulariser &regulariser = regulariser_arg(kind, crit);
    return evaluate_cost(*regulariser.inner, y, t) + regulariser.value();
  });
}

void add_where_free(const Penalty &penalty, gnn_phandle &handle) {
  std::span<int> frozen = flags(handle);
  for (size_t first = 0, end = 0; first < frozen.size(); first = ++end) {
    while (end < frozen.size() && !frozen[end]) end++;
    if (end > first)
      penalty.add_gradient(gradient(handle).subspan(first, end - first), weights(handle).subspan(first, end - first));
  }
}

int penalised_slope(const char *caller, const RegulariserKind &kind, gnn_criterion *crit, gsl_vector *dy) {
  return guarded(caller, [&] {
    Regulariser &regulariser = regulariser_arg(kind, crit);
    evaluate_slope(*regulariser.inner, dy);
    for (gnn_phandle &handle : Handles(*regulariser.bundle)) add_where_free(regulariser.penalty(), handle);
  });
}

} // namespace

double Regulariser::value() const {
  double sum = 0;
  for (gnn_phandle &handle : Handles(*bundle)) sum += penalty().value(weights(handle));
  return sum;
}

const Regulariser *built_in_regulariser(gnn_criterion &criterion) {
  if (!is_kind<Regulariser>(criterion)) return nullptr;
  const Regulariser &regulariser = as<Regulariser>(&criterion);
  const RegulariserKind &kind = regulariser.kind == decay.penalty ? decay : elimination;
  return criterion.e == kind.e && criterion.dy == kind.dy ? &regulariser : nullptr;
}

} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_criterion *gnn_weight_decay_new(gnn_criterion *crit, double nu, gnn_node *node) {
  return new_on_type(__func__, decay, crit, nu, unused_wp, node, default_type);
}

gnn_criterion *gnn_weight_decay_new_with_type(gnn_criterion *crit, double nu, gnn_node *node, const char *type) {
  return new_on_type(__func__, decay, crit, nu, unused_wp, node, type);
}

gnn_criterion *gnn_weight_decay_new_with_pbundle(gnn_criterion *crit, double nu, gnn_pbundle *pb) {
  return new_on_bundle(__func__, decay, crit, nu, unused_wp, pb);
}

double gnn_weight_decay_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return penalised_cost(__func__, decay, crit, y, t);
}

int gnn_weight_decay_dy(gnn_criterion *crit, const gsl_vector *, const gsl_vector *, gsl_vector *dy) {
  return penalised_slope(__func__, decay, crit, dy);
}

int gnn_weight_decay_set_nu(gnn_criterion *crit, double nu) {
  return guarded(__func__, [&] { regulariser_arg(decay, crit).nu = non_negative_arg("nu", nu); });
}

double gnn_weight_decay_get_nu(gnn_criterion *crit) {
  return guarded(__func__, 0.0, [&] { return regulariser_arg(decay, crit).nu; });
}

gnn_criterion *gnn_weight_elimination_new(gnn_criterion *crit, double nu, double wp, gnn_node *node) {
  return new_on_type(__func__, elimination, crit, nu, wp, node, default_type);
}

gnn_criterion *gnn_weight_elimination_new_with_type(gnn_criterion *crit, double nu, double wp, gnn_node *node,
                                                    const char *type) {
  return new_on_type(__func__, elimination, crit, nu, wp, node, type);
}

gnn_criterion *gnn_weight_elimination_new_with_pbundle(gnn_criterion *crit, double nu, double wp, gnn_pbundle *pb) {
  return new_on_bundle(__func__, elimination, crit, nu, wp, pb);
}

double gnn_weight_elimination_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return penalised_cost(__func__, elimination, crit, y, t);
}

int gnn_weight_elimination_dy(gnn_criterion *crit, const gsl_vector *, const gsl_vector *, gsl_vector *dy) {
  return penalised_slope(__func__, elimination, crit, dy);
}

int gnn_weight_elimination_set_nu(gnn_criterion *crit, double nu) {
  return guarded(__func__, [&] { regulariser_arg(elimination, crit).nu = non_negative_arg("nu", nu); });
}

double gnn_weight_elimination_get_nu(gnn_criterion *crit) {
  return guarded(__func__, 0.0, [&] { return regulariser_arg(elimination, crit).nu; });
}

int gnn_weight_elimination_set_wp(gnn_criterion *crit, double wp) {
  return guarded(__func__, [&] { regulariser_arg(elimination, crit).wp = positive_arg("wp", wp); });
}

double gnn_weight_elimination_get_wp(gnn_criterion *crit) {
  return guarded(__func__, 0.0, [&] { return regulariser_arg(elimination, crit).wp; });
}

int gnn_weight_elimination_prun(gnn_criterion *crit, double th) {
  return guarded(__func__, [&] {
    Regulariser &regulariser = regulariser_arg(elimination, crit);
    require(!std::isnan(th), "the threshold is NaN");
    for (gnn_phandle &handle : Handles(*regulariser.bundle)) {
      nodal::Vector w = weights(handle);
      for (size_t i = 0; i < w.size(); i++)
        if (std::abs(w[i]) < th) {
          w[i] = 0;
          set_frozen(handle, i, true);
        }
    }
  });
}
