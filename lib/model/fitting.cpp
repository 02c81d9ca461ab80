#include "lib/model/fitting.h"

#include "lib/linalg/threads.h"
#include "lib/model/decay_search.h"
#include "lib/model/posterior.h"
#include "lib/model/samples.h"

#include <algorithm>
#include <numeric>

namespace nodal {
namespace {

// Where the two ways to choose a decay begin, in the units of Member::chosen_decay.
constexpr double first_bayesian_decay = 0.1, first_trial_decay = 0.3;

// The weighted mean of each output's squared error, for the average of the runs.
std::vector<double> mean_squared_errors(Runs &runs, const Samples &samples) {
  const size_t outputs = samples.targets(), block = (size_t{1} << 19) / (samples.inputs() + outputs) + 1;
  std::vector<double> errors(outputs), counts(outputs);
  Buffer fetched, mean_room, own_room;
  Sweep sweep;
  for (size_t first = 0; first < samples.size(); first += block) {
    const Rows rows = samples.fetch(first, std::min(block, samples.size() - first), fetched);
    const Matrix mean = mean_room.matrix(rows.size(), outputs), own = own_room.matrix(rows.size(), outputs);
    fill(mean, 0);
    for (const Run &run : runs) {
      predict(sweep, {run.objective.graph(), MemoryRows({rows.x})}, own);
      add(mean, own, 1 / static_cast<double>(runs.size()));
    }
    for (size_t row = 0; row < rows.size(); row++)
      for (size_t k = 0; k < outputs; k++) {
        const double miss = mean(row, k) - rows.targets(row, k), weight = rows.weights ? rows.weights(row, 0) : 1;
        if (!std::isnan(rows.targets(row, k))) errors[k] += weight * miss * miss, counts[k] += weight;
      }
  }
  for (size_t k = 0; k < outputs; k++) errors[k] = counts[k] > 0 ? errors[k] / counts[k] : 1;
  return errors;
}

// Stores a member's posterior factor, and returns the share of the targets that its weights have used up.
double measure_posterior(Objective &objective, Member &member) {
  Posterior posterior;
  if (!posterior.measure(objective)) return 0;
  const size_t size = objective.weights().size();
  member.posterior.resize(size * size);
  scale_elements(Matrix(member.posterior.data(), size, size), 1 / std::sqrt(objective.rows().size()), posterior.root(),
                 Write::replace);
  objective.evaluate();
  const double pairs = objective.sums().pairs;
  return std::clamp(posterior.determined_weights(), 0.0, std::max(pairs - 1, 0.0)) / pairs;
}

} // namespace

Fitting::Fitting(ModelState &state, const Rows &rows, const FitSettings &settings, bool afresh)
    : state_(state), random_(state.seed), rows_(prepare_rows(rows, settings, afresh)),
      policy_(state, rows_.size(), settings), driver_(policy_.settings(), random_.next()) {
  if (afresh) draw_weights();
}

// Returns the training rows, and sets those for validation.
Samples Fitting::prepare_rows(const Rows &given, const FitSettings &settings, bool afresh) {
  std::vector<size_t> &usable = usable_ = usable_rows(state_, given, "");
  if (afresh) {
    for (size_t k = 0; k < given.targets.cols; k++)
      if (std::ranges::all_of(usable, [&](size_t row) { return std::isnan(given.targets(row, k)); }))
        fail(Fault::argument, "column %zu of targets (counting from 0) has only missing values", k);
    state_.input_scales = measure_scales(given.x, given.weights, usable);
    state_.target_scales =
        state_.softmax ? std::vector<Scale>(state_.outputs()) : measure_scales(given.targets, given.weights, usable);
  }
  random_.shuffle(usable); // so that any block is a fair sample
  std::span<const size_t> training = usable;

  if (const Rows &validation = settings.validation; validation.size() > 0) {
    usable_for_validation_ = usable_rows(state_, validation, "validation ");
    validation_ = Samples(state_, validation, usable_for_validation_, validation_storage_);
  } else if (settings.validation_share > 0) {
    const auto count = static_cast<size_t>(std::ceil(settings.validation_share * static_cast<double>(usable.size())));
    if (count >= usable.size()) fail(Fault::argument, "the validation share leaves no row to train on");
    validation_ = Samples(state_, given, training.first(count), validation_storage_);
    training = training.subspan(count);
  }
  return Samples(state_, given, training, storage_);
}

// Each unit's net input starts with a variance near 1, and the outputs smaller.
void Fitting::draw_weights() {
  const WeightLayout layout(state_.topology);
  state_.members.assign(state_.member_count, {std::vector<double>(layout.total), std::vector<char>(layout.total)});
  state_.noise.clear();
  for (Member &member : state_.members)
    for (const LinkWeights &link : layout.links) {
      const bool first = &link == &layout.links.front(), last = &link == &layout.links.back();
      const double reach = (last ? 0.5 : 1) * std::sqrt(3.0 / static_cast<double>(link.inputs));
      for (size_t i = 0; i < link.connections.count; i++) {
        const bool ignored = first && state_.input_scales[i % link.inputs].spread == 0;
        member.weights[link.connections.first + i] = random_.within(ignored ? 0 : reach);
      }
      for (double &bias : link.biases.of(member.weights)) bias = random_.within(last ? 0 : 1);
    }
}

// Scouts try each strength: one for each member, and more if rows are so few that one held-out fifth would mislead.
// The members go on from their scouts' weights.
void Fitting::choose_decay() {
  const size_t rows = rows_.size(), held = rows / 5;
  const bool holds_out = validation_.size() == 0;

  std::vector<Buffer> rooms(holds_out ? policy_.folds() : 1);
  std::vector<Samples> folds{rows_}; // each with its held-out rows first
  std::vector<size_t> order(rooms.size() > 1 ? rows : 0);
  std::iota(order.begin(), order.end(), 0);
  while (folds.size() < rooms.size()) {
    std::ranges::rotate(order, order.begin() + held);
    folds.emplace_back(rows_.gather(order, rooms[folds.size()]));
  }
  Runs scouts;
  for (size_t i = 0; i < std::max(state_.member_count, folds.size()); i++) {
    const Samples &fold = folds[i % folds.size()];
    scouts.emplace_back(state_, state_.members[i % state_.member_count],
                        holds_out ? fold.block(held, rows - held) : fold, holds_out ? fold.block(0, held) : validation_,
                        policy_.settings().elimination);
  }

  const DecayChoice choice =
      search_decay(driver_, scouts, policy_.stage(Policy::Purpose::trial), first_trial_decay / twice_rows());
  for (size_t i = 0; i < state_.member_count; i++) {
    state_.members[i].weights = scouts[i].objective.all_weights();
    state_.members[i].chosen_decay = choice.strength * twice_rows();
  }
  unseen_loss_ = choice.validation_loss;
}

void Fitting::train(Policy::Purpose purpose) {
  const FitSettings &settings = policy_.settings();
  // An earlier choice stands: weights that have seen all the rows leave none to try another on.
  if (!settings.decay && state_.members[0].chosen_decay == 0) {
    if (settings.method == Method::levenberg_marquardt) {
      for (Member &member : state_.members) member.chosen_decay = first_bayesian_decay;
    } else {
      choose_decay();
      purpose = Policy::Purpose::after_trials;
    }
  }
  runs_.clear();
  for (const Member &member : state_.members)
    runs_.emplace_back(state_, member, rows_, validation_, settings.elimination)
        .objective.set_decay(settings.decay.value_or(member.chosen_decay / twice_rows()));
  driver_.train(runs_, policy_.stage(purpose));
  for (size_t i = 0; i < runs_.size(); i++) {
    state_.members[i].weights = objective(i).all_weights();
    if (!settings.decay) state_.members[i].chosen_decay = objective(i).decay() * twice_rows();
  }
}

// Training errors understate the noise, by an amount that the posterior or unseen rows can tell.
FitReport Fitting::finish() {
  for (Member &member : state_.members) member.posterior.clear();
  if (state_.softmax) return driver_.report();
  const std::vector<double> earlier = std::exchange(state_.noise, mean_squared_errors(runs_, rows_));

  double growth = 1;
  if (policy_.affords_curvature(150)) {
    std::vector<double> used(runs_.size());
    parallel_for(used.size(), used.size(),
                 [&](size_t i, size_t) { used[i] = measure_posterior(objective(i), state_.members[i]); });
    growth = 1 / (1 - std::accumulate(used.begin(), used.end(), 0.0) / static_cast<double>(used.size()));
  } else if (validation_.size() > 0) {
    state_.noise = mean_squared_errors(runs_, validation_);
  } else if (unseen_loss_) {
    const double seen_loss = std::accumulate(state_.noise.begin(), state_.noise.end(), 1e-300) / 2;
    growth = std::max(*unseen_loss_ / seen_loss, 1.0);
  } else {
    for (size_t k = 0; k < earlier.size(); k++) state_.noise[k] = std::max(state_.noise[k], earlier[k]);
  }
  for (double &variance : state_.noise) {
    variance *= growth;
    if (!std::isfinite(variance)) fail(Fault::numerical, "the loss is not finite after the last iteration");
  }
  return driver_.report();
}

} // namespace nodal
