// The BFGS trainer and its memoryless form.
#include "capi/gnn/training/search_trainer.h"

#include <libgnn/gnn_bfgs.h>
#include <libgnn/gnn_lmbfgs.h>

namespace nodal::gnn {
namespace {

template <class Method> void allocate_changes(Method &method) {
  for (gsl_vector **vector : {&method.wnew, &method.wold, &method.p, &method.v})
    *vector = method.state.new_work_vector();
}

// p and v become the latest changes of the parameters and of the gradient.
template <class Method> void record_changes(Method &method) {
  gsl_vector_memcpy(method.wold, method.wnew);
  gsl_vector_memcpy(method.wnew, method.line->w);
  for (size_t i = 0; i < method.p->size; i++) {
    method.p->data[i] = method.wnew->data[i] - method.wold->data[i];
    method.v->data[i] = method.gnew->data[i] - method.gold->data[i];
  }
}

struct Bfgs : SearchTrainer<gnn_bfgs> {
  static constexpr const char *name = "gnn_bfgs";

  OwnedMatrix inverse_hessian;
  Buffer scratch;

  void forget() {
    SearchTrainer::forget();
    set_identity(view(*G));
  }

  void take_step() {
    step_along([this](bool afresh) { return direction(afresh); });
  }

  double direction(bool afresh) {
    record_changes(*this);
    if (!afresh)
      return quasi_newton_direction(d(), g(), elements(*p), elements(*v), view(*G), QuasiNewtonFormula::bfgs, scratch);
    set_identity(view(*G));
    return steepest_descent(d(), g());
  }
};

gsl_matrix *column_matrix(gsl_matrix_view &view, const gsl_vector *vector) {
  view.matrix = {vector->size, 1, 1, vector->data, nullptr, 0};
  return &view.matrix;
}

struct Memoryless : SearchTrainer<gnn_lmbfgs> {
  static constexpr const char *name = "gnn_lmbfgs";

  void take_step() {
    step_along([this](bool afresh) { return direction(afresh); });
  }

  double direction(bool afresh) {
    record_changes(*this);
    return afresh ? steepest_descent(d(), g()) : memoryless_bfgs_direction(d(), g(), elements(*p), elements(*v));
  }
};

} // namespace
} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_trainer *gnn_bfgs_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data) {
  return guarded(__func__, nullptr, [&] {
    auto method = create_trainer<Bfgs>(node, crit, data);
    method->init(GNN_BFGS_ALPHA, GNN_BFGS_STEP, GNN_BFGS_TOL, GNN_BFGS_RESTART);
    allocate_changes(*method);
    method->u = method->state.new_work_vector();
    method->q = method->state.new_work_vector();
    method->U = column_matrix(method->Uview, method->u);
    method->V = column_matrix(method->Vview, method->v);
    method->P = column_matrix(method->Pview, method->p);
    method->Q = column_matrix(method->Qview, method->q);
    method->inverse_hessian = new_matrix(method->p->size, method->p->size);
    method->G = method->inverse_hessian.get();
    method->forget();
    return &method.release()->trainer;
  });
}

gnn_trainer *gnn_lmbfgs_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data) {
  return guarded(__func__, nullptr, [&] {
    auto method = create_trainer<Memoryless>(node, crit, data);
    method->init(GNN_LMBFGS_ALPHA, GNN_LMBFGS_STEP, GNN_LMBFGS_TOL, GNN_LMBFGS_RESTART);
    allocate_changes(*method);
    return &method.release()->trainer;
  });
}

int gnn_bfgs_set_tol(gnn_trainer *trainer, double tol) {
  return guarded(__func__, [&] { kind_arg<Bfgs>(trainer).tol = positive_arg("tol", tol); });
}

double gnn_bfgs_get_tol(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Bfgs>(trainer).tol; });
}

int gnn_bfgs_set_step(gnn_trainer *trainer, double step) {
  return guarded(__func__, [&] { kind_arg<Bfgs>(trainer).step = positive_arg("step", step); });
}

double gnn_bfgs_get_step(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Bfgs>(trainer).step; });
}

int gnn_bfgs_set_restart(gnn_trainer *trainer, size_t restart) {
  return guarded(__func__, [&] { kind_arg<Bfgs>(trainer).restart = count_arg("restart", restart); });
}

size_t gnn_bfgs_get_restart(gnn_trainer *trainer) {
  return guarded(__func__, 0, [&] { return kind_arg<Bfgs>(trainer).restart; });
}

int gnn_bfgs_set_line_search(gnn_trainer *trainer, gnn_line_search_type alpha) {
  return guarded(__func__, [&] { kind_arg<Bfgs>(trainer).alpha = search_arg(alpha); });
}

gnn_line_search_type gnn_bfgs_get_alpha(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return kind_arg<Bfgs>(trainer).alpha; });
}

int gnn_lmbfgs_set_tol(gnn_trainer *trainer, double tol) {
  return guarded(__func__, [&] { kind_arg<Memoryless>(trainer).tol = positive_arg("tol", tol); });
}

double gnn_lmbfgs_get_tol(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Memoryless>(trainer).tol; });
}

int gnn_lmbfgs_set_step(gnn_trainer *trainer, double step) {
  return guarded(__func__, [&] { kind_arg<Memoryless>(trainer).step = positive_arg("step", step); });
}

double gnn_lmbfgs_get_step(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Memoryless>(trainer).step; });
}

int gnn_lmbfgs_set_restart(gnn_trainer *trainer, size_t restart) {
  return guarded(__func__, [&] { kind_arg<Memoryless>(trainer).restart = count_arg("restart", restart); });
}

size_t gnn_lmbfgs_get_restart(gnn_trainer *trainer) {
  return guarded(__func__, 0, [&] { return kind_arg<Memoryless>(trainer).restart; });
}

int gnn_lmbfgs_set_line_search(gnn_trainer *trainer, gnn_line_search_type alpha) {
  return guarded(__func__, [&] { kind_arg<Memoryless>(trainer).alpha = search_arg(alpha); });
}

gnn_line_search_type gnn_lmbfgs_get_alpha(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return kind_arg<Memoryless>(trainer).alpha; });
}
