// The conjugate gradient trainer.
#include "capi/gnn/training/search_trainer.h"

#include <libgnn/gnn_conjugate_gradient.h>

namespace nodal::gnn {
namespace {

struct Conjugate : SearchTrainer<gnn_conjugate_gradient> {
  static constexpr const char *name = "gnn_conjugate_gradient";

  void take_step() {
    step_along([this](bool afresh) { return direction(afresh); });
  }

  double direction(bool afresh) {
    require(beta, "beta is NULL");
    return afresh ? steepest_descent(d(), g()) : conjugate_direction(d(), g(), beta(&trainer));
  }
  ConstVector old_g() const { return elements(*gold); }
};

} // namespace
} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_trainer *gnn_conjugate_gradient_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data) {
  return guarded(__func__, nullptr, [&] {
    auto method = create_trainer<Conjugate>(node, crit, data);
    method->init(GNN_CONJUGATE_GRADIENT_ALPHA, GNN_CONJUGATE_GRADIENT_STEP, GNN_CONJUGATE_GRADIENT_TOL,
                 GNN_CONJUGATE_GRADIENT_RESTART);
    method->beta = GNN_CONJUGATE_GRADIENT_BETA;
    method->buf = method->state.new_work_vector();
    return &method.release()->trainer;
  });
}

double gnn_conjugate_gradient_polak_ribiere(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] {
    const auto &method = kind_arg<Conjugate>(trainer);
    return nodal::polak_ribiere(method.g(), method.old_g());
  });
}

double gnn_conjugate_gradient_hestenes_stiefel(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] {
    const auto &method = kind_arg<Conjugate>(trainer);
    return nodal::hestenes_stiefel(method.g(), method.old_g(), method.d());
  });
}

double gnn_conjugate_gradient_fletcher_reeves(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] {
    const auto &method = kind_arg<Conjugate>(trainer);
    return nodal::fletcher_reeves(method.g(), method.old_g());
  });
}

int gnn_conjugate_gradient_set_tol(gnn_trainer *trainer, double tol) {
  return guarded(__func__, [&] { kind_arg<Conjugate>(trainer).tol = positive_arg("tol", tol); });
}

double gnn_conjugate_gradient_get_tol(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Conjugate>(trainer).tol; });
}

int gnn_conjugate_gradient_set_step(gnn_trainer *trainer, double step) {
  return guarded(__func__, [&] { kind_arg<Conjugate>(trainer).step = positive_arg("step", step); });
}

double gnn_conjugate_gradient_get_step(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Conjugate>(trainer).step; });
}

int gnn_conjugate_gradient_set_restart(gnn_trainer *trainer, size_t restart) {
  return guarded(__func__, [&] { kind_arg<Conjugate>(trainer).restart = count_arg("restart", restart); });
}

size_t gnn_conjugate_gradient_get_restart(gnn_trainer *trainer) {
  return guarded(__func__, 0, [&] { return kind_arg<Conjugate>(trainer).restart; });
}

int gnn_conjugate_gradient_set_line_search(gnn_trainer *trainer, gnn_line_search_type alpha) {
  return guarded(__func__, [&] { kind_arg<Conjugate>(trainer).alpha = search_arg(alpha); });
}

gnn_line_search_type gnn_conjugate_gradient_get_alpha(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return kind_arg<Conjugate>(trainer).alpha; });
}
