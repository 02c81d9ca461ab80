#include "lib/model/fitting.h"

#include "lib/linalg/threads.h"
#include "lib/model/decay_search.h"
#include "lib/model/fit.h"
#include "lib/model/posterior.h"
#include "lib/model/samples.h"

#include <algorithm>
#include <numeric>

namespace nodal {
namespace {

// The sizes that decide how to train.
struct Problem {
  double rows, outputs, weights;

  Problem(const ModelState &state, const Rows &training)
      : rows(training.size()), outputs(state.outputs()), weights(WeightLayout(state.topology).trained) {}

  // In multiply-adds.
  double gradient_cost() const { return 3 * rows * weights; }
  double curvature_cost() const { return weights * weights * (rows * outputs + weights) / 2; }
};

Method suitable_method(const Problem &problem) {
  if (problem.curvature_cost() <= 50 * problem.gradient_cost() && problem.rows <= 20'000)
    return Method::levenberg_marquardt;
  return problem.rows <= 20'000 ? Method::lbfgs : Method::adam;
}

size_t at_least_one(double count) { return static_cast<size_t>(std::clamp(std::ceil(count), 1.0, 1e18)); }

// The weighted mean of each output's squared error, for the average of the runs.
std::vector<double> mean_squared_errors(Runs &runs, const Rows &rows) {
  const size_t outputs = rows.targets.cols;
  Buffer mean_room, own_room;
  const Matrix mean = mean_room.matrix(rows.size(), outputs), own = own_room.matrix(rows.size(), outputs);
  fill(mean, 0);
  Sweep sweep;
  for (const Run &run : runs) {
    predict(sweep, {run.objective.network().graph(), MemoryRows({rows.x})}, own);
    add(mean, own, 1 / static_cast<double>(runs.size()));
  }
  std::vector<double> errors;
  for (size_t k = 0; k < outputs; k++) {
    double squares = 0, count = 0;
    for (size_t row = 0; row < rows.size(); row++) {
      const double miss = mean(row, k) - rows.targets(row, k), weight = rows.weights ? rows.weights(row, 0) : 1;
      if (!std::isnan(rows.targets(row, k))) squares += weight * miss * miss, count += weight;
    }
    errors.push_back(count > 0 ? squares / count : 1);
  }
  return errors;
}

// Stores a member's posterior factor, and returns the share of the targets that its weights have used up.
double measure_posterior(Objective &objective, Member &member) {
  const size_t size = objective.weights().size();
  std::vector<double> square(size * size);
  const Matrix matrix(square.data(), size, size);
  objective.curvature(matrix);
  Posterior posterior;
  if (!posterior.measure(objective, matrix)) return 0;
  scale_elements(matrix, 1 / std::sqrt(objective.rows().size()), posterior.root(), Write::replace);
  member.posterior = std::move(square);
  objective.evaluate();
  const double pairs = objective.sums().pairs;
  return std::clamp(posterior.determined_weights(), 0.0, std::max(pairs - 1, 0.0)) / pairs;
}

} // namespace

Fitting::Fitting(ModelState &state, const Rows &rows, const FitSettings &settings, bool afresh)
    : state_(state), settings_(settings), random_(state.seed), driver_(settings_, random_.next()) {
  if (WeightLayout(state.topology).trained == 0) fail(Fault::argument, "the model has no unlocked weights");
  prepare_rows(rows, afresh);
  settle_choices();
  if (afresh) draw_weights();
}

void Fitting::prepare_rows(const Rows &given, bool afresh) {
  std::vector<size_t> usable = usable_rows(state_, given, "");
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

  if (const Rows &validation = settings_.validation; validation.size() > 0) {
    validation_ = scale_rows(state_, validation, usable_rows(state_, validation, "validation "), validation_storage_);
  } else if (settings_.validation_share > 0) {
    const size_t count = at_least_one(settings_.validation_share * static_cast<double>(usable.size()));
    if (count >= usable.size()) fail(Fault::argument, "the validation share leaves no row to train on");
    validation_ = scale_rows(state_, given, training.first(count), validation_storage_);
    training = training.subspan(count);
  }
  rows_ = scale_rows(state_, given, training, storage_);
}

void Fitting::settle_choices() {
  const Problem problem(state_, rows_);
  if (settings_.method == Method::automatic) settings_.method = suitable_method(problem);
  if (settings_.method == Method::levenberg_marquardt && problem.weights > max_damped_weights)
    fail(Fault::argument, "Levenberg-Marquardt takes at most %zu weights", max_damped_weights);
  if (settings_.batch_size == 0) settings_.batch_size = std::clamp<size_t>(rows_.size() / 8, 1, 192);
  if (!settings_.rate) {
    size_t widest = 0;
    for (const LinkWeights &link : WeightLayout(state_.topology).links) widest = std::max(widest, link.inputs);
    settings_.rate = std::min(0.1 / std::sqrt(widest), 0.02);
  }
}

void Fitting::draw_weights() {
  const WeightLayout layout(state_.topology);
  state_.members.assign(state_.member_count, {std::vector<double>(layout.total), std::vector<char>(layout.total)});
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

Stage Fitting::stage(double effort) const {
  const double batches = std::ceil(static_cast<double>(rows_.size()) / static_cast<double>(settings_.batch_size));
  double iterations = 200, patience = 50;
  if (settings_.method == Method::levenberg_marquardt) iterations = 100, patience = 15;
  if (settings_.method == Method::adam) iterations = std::max(5000 / batches, 10.0), patience = iterations / 2;
  if (settings_.iterations > 0) iterations = static_cast<double>(settings_.iterations);
  return {.iterations = at_least_one(effort * iterations),
          .tolerance = settings_.tolerance.value_or(1e-3),
          .patience = settings_.patience > 0 ? settings_.patience : at_least_one(patience),
          .tunes_decay = !settings_.decay && settings_.method == Method::levenberg_marquardt};
}

// Scouts try each strength: the members themselves, and more if rows are so few that one held-out fifth would mislead.
double Fitting::search_decay(const Penalty &elimination) {
  const size_t rows = rows_.size(), folds = std::min<size_t>(5, rows);
  const double start = 1 / (2 * static_cast<double>(rows));
  const bool holds_out = validation_.size() == 0;
  if (holds_out && rows < 2) return start;
  const size_t for_accuracy = holds_out ? std::min(at_least_one(200 * folds / rows), folds) : 1;

  Runs scouts;
  std::vector<Buffer> rooms(folds);
  std::vector<Rows> rotations{rows_};
  std::vector<size_t> order(rows);
  std::iota(order.begin(), order.end(), 0);
  const size_t held = rows / folds;
  for (size_t i = 0; i < std::max(state_.member_count, for_accuracy); i++) {
    if (i > 0 && i < for_accuracy) {
      std::ranges::rotate(order, order.begin() + held);
      rotations.push_back(gather_rows(rows_, order, rooms[i]));
    }
    const Rows &all = rotations[i % for_accuracy];
    scouts.emplace_back(state_, state_.members[i % state_.member_count], holds_out ? all.block(held, rows - held) : all,
                        holds_out ? all.block(0, held) : validation_, elimination);
  }
  const Stage usual = stage(0.15);
  const DecayChoice choice = nodal::search_decay(driver_, scouts, {usual.iterations, usual.tolerance}, start);
  for (size_t i = 0; i < state_.member_count; i++) state_.members[i].weights = scouts[i].objective.network().weights();
  unseen_loss_ = choice.validation_loss;
  return choice.strength;
}

void Fitting::train(double effort, std::optional<Penalty> elimination) {
  const Penalty penalty = elimination.value_or(settings_.elimination);
  if (!settings_.decay && settings_.method != Method::levenberg_marquardt) settings_.decay = search_decay(penalty);

  Runs runs;
  for (const Member &member : state_.members) {
    Objective &objective = runs.emplace_back(state_, member, rows_, validation_, penalty).objective;
    if (runs_.empty())
      objective.set_decay(settings_.decay.value_or(0.1 / (2 * static_cast<double>(rows_.size()))));
    else
      objective.groups = runs_[runs.size() - 1].objective.groups;
  }
  runs_ = std::move(runs);
  driver_.train(runs_, stage(effort));
  for (size_t i = 0; i < runs_.size(); i++) state_.members[i].weights = runs_[i].objective.network().weights();
}

// Training errors understate the noise, by an amount that the posterior or unseen rows can tell.
FitReport Fitting::finish() {
  for (Member &member : state_.members) member.posterior.clear();
  if (state_.softmax) return driver_.report();
  state_.noise = mean_squared_errors(runs_, rows_);
  const auto members = static_cast<double>(runs_.size());

  double growth = 1;
  const Problem problem(state_, rows_);
  if (settings_.method == Method::levenberg_marquardt || problem.curvature_cost() <= 150 * problem.gradient_cost()) {
    std::vector<double> used(runs_.size());
    parallel_for(used.size(), used.size(),
                 [&](size_t i, size_t) { used[i] = measure_posterior(runs_[i].objective, state_.members[i]); });
    growth = 1 / (1 - std::accumulate(used.begin(), used.end(), 0.0) / members);
  } else if (validation_.size() > 0) {
    state_.noise = mean_squared_errors(runs_, validation_);
  } else if (unseen_loss_) {
    const double seen = std::accumulate(state_.noise.begin(), state_.noise.end(), 1e-300) / 2;
    growth = std::max(*unseen_loss_ / seen, 1.0);
  }
  for (double &variance : state_.noise)
    if (!std::isfinite(variance *= growth)) fail(Fault::numerical, "the loss is not finite after the last iteration");
  return driver_.report();
}

} // namespace nodal
