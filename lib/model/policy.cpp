#include "lib/model/policy.h"

#include <algorithm>

namespace nodal {
namespace {

constexpr size_t max_curvature_weights = 8192; // Levenberg-Marquardt holds a few such squares for each member
constexpr double many_rows = 20'000;

size_t at_least_one(double count) { return static_cast<size_t>(std::max(std::ceil(count), 1.0)); }

} // namespace

Policy::Policy(const ModelState &state, size_t rows, const FitSettings &settings)
    : settings_(settings), rows_(rows), outputs_(state.outputs()) {
  const WeightLayout layout(state.topology);
  if (layout.trained == 0) fail(Fault::argument, "the model has no unlocked weights");
  weights_ = layout.trained;

  // MacKay's rule takes the Jacobian as fixed, but with hidden units it shrinks with the weights, which about doubles
  // the pull on them. The variance that this guards against is also what an average of members removes.
  caution_ = state.topology.layers.size() > 2 ? std::max(2 / static_cast<double>(state.member_count), 0.5) : 1;

  if (settings_.method == Method::automatic) {
    // Whoever prunes or averages has already chosen accuracy over time.
    const double affordable = settings.pruning || state.member_count > 1 ? 100 : 30;
    settings_.method = curvature_in_gradients() <= affordable ? Method::levenberg_marquardt : Method::lbfgs;
    if (rows_ > many_rows) settings_.method = Method::adam;
  }
  if (settings_.method == Method::levenberg_marquardt && layout.trained > max_curvature_weights)
    fail(Fault::argument, "Levenberg-Marquardt takes at most %zu weights", max_curvature_weights);
  // So few rows cannot tell a pattern such as XOR from noise, and are more likely meant to be followed.
  if (!settings_.decay && rows <= 8) settings_.decay = 0.005 / rows_;
  if (settings_.batch_size == 0) settings_.batch_size = std::clamp<size_t>(rows / 8, 1, 192);
  const size_t widest = std::ranges::max(layout.links, {}, &LinkWeights::inputs).inputs;
  if (!settings_.rate) settings_.rate = std::min(0.1 / std::sqrt(widest), 0.02);
}

Stage Policy::stage(Purpose purpose) const {
  Stage stage{.iterations = 500, .tolerance = 3e-3, .patience = 50};
  if (settings_.method == Method::levenberg_marquardt)
    stage = {.iterations = 100, .tolerance = 1e-2, .patience = 15, .caution = settings_.decay ? 0 : caution_};
  if (settings_.method == Method::adam) {
    const double batches = std::ceil(rows_ / static_cast<double>(settings_.batch_size));
    stage.iterations = at_least_one(std::max(5000 / batches, 10.0));
    stage.patience = stage.iterations / 2; // the loss is noisy until the rate falls
  }

  const bool shorter =
      purpose == Purpose::after_a_cut || (purpose == Purpose::after_trials && settings_.method != Method::adam);
  if (purpose == Purpose::trial || shorter) stage.iterations = at_least_one(stage.iterations / (shorter ? 5.0 : 10.0));
  if (settings_.iterations > 0) {
    const bool last = purpose == Purpose::whole_fit || purpose == Purpose::after_trials;
    stage.iterations = last ? settings_.iterations : std::min(stage.iterations, settings_.iterations);
  }
  stage.tolerance = settings_.tolerance.value_or(stage.tolerance);
  if (settings_.patience > 0) stage.patience = settings_.patience;
  if (purpose == Purpose::trial) stage.patience = 0; // stopping early would hide what the decay does
  return stage;
}

// Enough to hold out about 200 rows in all.
size_t Policy::folds() const { return at_least_one(std::min(1000 / rows_, 3.0)); }

double Policy::curvature_in_gradients() const { return weights_ * (outputs_ + weights_ / rows_) / 6; }

bool Policy::affords_curvature(double gradients) const {
  return settings_.method == Method::levenberg_marquardt || curvature_in_gradients() <= gradients;
}

} // namespace nodal
