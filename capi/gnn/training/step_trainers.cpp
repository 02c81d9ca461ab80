// The trainers that need no line search: gradient descent, momentum and RPROP.
#include "capi/gnn/training/trainer.h"
#include "lib/linalg/elementwise.h"
#include "lib/train/updates.h"

#include <libgnn/gnn_gradient_descent.h>
#include <libgnn/gnn_momentum.h>
#include <libgnn/gnn_rprop.h>

#include <algorithm>

namespace nodal::gnn {
namespace {

// `change` is 0 for frozen parameters.
void add_to_parameters(const gnn_pbundle &bundle, ConstVector change, double scale) {
  for_each_handle(bundle, [&](gnn_phandle &handle, size_t first) {
    if (Vector w = weights(handle); !w.empty()) add(w, change.subspan(first, w.size()), scale);
  });
}

// Processes the minibatch. A cost that is not finite has a gradient that would ruin every parameter for good.
bool has_usable_gradient(gnn_trainer &trainer) { return std::isfinite(process_batch(trainer).me); }

struct Descent : gnn_trainer {
  using Base = gnn_trainer;
  static constexpr const char *name = "gnn_gradient_descent";

  double mu;

  void forget() {}
  void take_step() {
    if (has_usable_gradient(*this)) add_to_parameters(*node->pb, elements(*grad->mdw), -mu);
  }
};

struct Momentum : gnn_trainer {
  using Base = gnn_trainer;
  static constexpr const char *name = "gnn_momentum";

  double mu, eta;
  std::vector<double> velocity;

  void forget() { std::fill(velocity.begin(), velocity.end(), 0); }
  void take_step() {
    if (!has_usable_gradient(*this)) return;
    accelerate(velocity, elements(*grad->mdw), mu, eta);
    zero_frozen(*node->pb, velocity);
    add_to_parameters(*node->pb, velocity, 1);
  }
};

double eta_arg(double eta) {
  require(eta >= 0 && eta <= 1, "eta must be from 0 to 1");
  return eta;
}

struct RpropTrainer : gnn_trainer {
  using Base = gnn_trainer;
  static constexpr const char *name = "gnn_rprop";

  std::unique_ptr<Rprop> rule;

  void forget() { rule->restart(); }
  void take_step() {
    if (!has_usable_gradient(*this)) return;
    gather_weights(*node->pb, column(*grad->w));
    rule->step(elements(*grad->w), elements(*grad->mdw));
    scatter_weights(*node->pb, column(*grad->w));
  }
};

gnn_trainer *new_rprop(gnn_node *node, gnn_criterion *crit, gnn_dataset *data, const Rprop::Settings &settings) {
  auto trainer = create_trainer<RpropTrainer>(node, crit, data);
  trainer->rule = std::make_unique<Rprop>(trainer->grad->l);
  trainer->rule->settings = settings;
  return trainer.release();
}

Rprop::Settings &rprop_arg(gnn_trainer *trainer) { return kind_arg<RpropTrainer>(trainer).rule->settings; }

double nup_arg(double nup) {
  require(finite_arg("nup", nup) > 1, "nup must be above 1");
  return nup;
}

double num_arg(double num) {
  require(num > 0 && num < 1, "num must be above 0 and below 1");
  return num;
}

} // namespace
} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_trainer *gnn_gradient_descent_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data, double mu) {
  return guarded(__func__, nullptr, [&]() -> gnn_trainer * {
    auto trainer = create_trainer<Descent>(node, crit, data);
    trainer->mu = non_negative_arg("mu", mu);
    return trainer.release();
  });
}

gnn_trainer *gnn_momentum_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data, double mu, double eta) {
  return guarded(__func__, nullptr, [&]() -> gnn_trainer * {
    auto trainer = create_trainer<Momentum>(node, crit, data);
    trainer->mu = non_negative_arg("mu", mu);
    trainer->eta = eta_arg(eta);
    trainer->velocity.resize(trainer->grad->l);
    return trainer.release();
  });
}

gnn_trainer *gnn_rprop_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data, double delta0, double deltamax) {
  return guarded(__func__, nullptr, [&] {
    return new_rprop(
        node, crit, data,
        {.first_step = positive_arg("delta0", delta0), .greatest_step = positive_arg("deltamax", deltamax)});
  });
}

gnn_trainer *gnn_rprop_standard_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data) {
  return guarded(__func__, nullptr, [&] { return new_rprop(node, crit, data, {}); });
}

int gnn_gradient_descent_set_mu(gnn_trainer *trainer, double mu) {
  return guarded(__func__, [&] { kind_arg<Descent>(trainer).mu = non_negative_arg("mu", mu); });
}

double gnn_gradient_descent_get_mu(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Descent>(trainer).mu; });
}

int gnn_momentum_set_mu(gnn_trainer *trainer, double mu) {
  return guarded(__func__, [&] { kind_arg<Momentum>(trainer).mu = non_negative_arg("mu", mu); });
}

double gnn_momentum_get_mu(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Momentum>(trainer).mu; });
}

int gnn_momentum_set_eta(gnn_trainer *trainer, double eta) {
  return guarded(__func__, [&] { kind_arg<Momentum>(trainer).eta = eta_arg(eta); });
}

double gnn_momentum_get_eta(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return kind_arg<Momentum>(trainer).eta; });
}

int gnn_rprop_set_delta0(gnn_trainer *trainer, double delta0) {
  return guarded(__func__, [&] { rprop_arg(trainer).first_step = positive_arg("delta0", delta0); });
}

double gnn_rprop_get_delta0(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return rprop_arg(trainer).first_step; });
}

int gnn_rprop_set_deltamin(gnn_trainer *trainer, double deltamin) {
  return guarded(__func__, [&] { rprop_arg(trainer).least_step = positive_arg("deltamin", deltamin); });
}

double gnn_rprop_get_deltamin(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return rprop_arg(trainer).least_step; });
}

int gnn_rprop_set_deltamax(gnn_trainer *trainer, double deltamax) {
  return guarded(__func__, [&] { rprop_arg(trainer).greatest_step = positive_arg("deltamax", deltamax); });
}

double gnn_rprop_get_deltamax(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return rprop_arg(trainer).greatest_step; });
}

int gnn_rprop_set_nup(gnn_trainer *trainer, double nup) {
  return guarded(__func__, [&] { rprop_arg(trainer).growth = nup_arg(nup); });
}

double gnn_rprop_get_nup(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return rprop_arg(trainer).growth; });
}

int gnn_rprop_set_num(gnn_trainer *trainer, double num) {
  return guarded(__func__, [&] { rprop_arg(trainer).shrinkage = num_arg(num); });
}

double gnn_rprop_get_num(gnn_trainer *trainer) {
  return guarded(__func__, 0.0, [&] { return rprop_arg(trainer).shrinkage; });
}
