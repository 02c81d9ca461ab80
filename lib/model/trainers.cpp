#include "lib/model/trainers.h"

#include "lib/model/posterior.h"
#include "lib/model/random.h"
#include "lib/model/samples.h"
#include "lib/train/directions.h"
#include "lib/train/levenberg_marquardt.h"
#include "lib/train/line_search.h"
#include "lib/train/updates.h"

#include <algorithm>
#include <numeric>

namespace nodal {
namespace {

// What the trainers that see all rows at once share: the point that a step starts from.
class Descent : public Trainer {
protected:
  explicit Descent(Objective &objective)
      : objective_(objective), origin_(objective.weights().size()), gradient_(origin_.size()) {
    settle(objective.evaluate(gradient_));
  }

  // Makes the weights of the latest evaluation the origin.
  Step settle(double value) {
    std::ranges::copy(objective_.weights(), origin_.begin());
    loss_ = objective_.sums().error / static_cast<double>(objective_.rows().size());
    const double before = std::exchange(value_, value);
    return {loss_, 1 - value / before};
  }

  void move(ConstVector direction, double length) {
    std::ranges::copy(origin_, objective_.weights().begin());
    add(objective_.weights(), direction, length);
  }

  Step give_up() {
    std::ranges::copy(origin_, objective_.weights().begin());
    return {loss_, 0, true};
  }

  Objective &objective_;
  std::vector<double> origin_, gradient_;
  double value_ = 1, loss_ = 0;
};

class DampedTrainer final : public Descent, DampedProblem {
public:
  DampedTrainer(Objective &objective, double caution)
      : Descent(objective), engine_(origin_.size(), LevenbergMarquardt::Scaling::uniform), caution_(caution) {}

  Step step() override {
    const bool moved = engine_.epoch(*this, value_, gradient_).has_value();
    if (!moved) give_up();
    Step step = settle(objective_.evaluate(gradient_));
    step.stuck = !moved;
    if (caution_ == 0) return step;

    // Evidence from a net that has yet to fit anything says that there is nothing to fit, and the weights collapse.
    constexpr size_t warm_up = 10, interval = 5;
    steps_++;
    if (moved && (steps_ < warm_up || (steps_ - warm_up) % interval != 0)) {
      if (steps_ < warm_up) step.gain = HUGE_VAL;
      return step;
    }
    if (!posterior_.measure(objective_, engine_.curvature())) return step;
    posterior_.update_decay(objective_, caution_);
    // The run has not converged while the decay is still on the move.
    const double change = std::abs(settle(objective_.evaluate(gradient_)).gain);
    step.gain += 0.1 * change;
    step.stuck = !moved && !(change > 1e-9);
    return step;
  }

private:
  void curvature(const Matrix &b) override { objective_.curvature(b); }
  double value_after(ConstVector step) override { return move(step, 1), objective_.evaluate(); }

  LevenbergMarquardt engine_;
  Posterior posterior_;
  double caution_;
  size_t steps_ = 0;
};

class LbfgsTrainer final : public Descent, Line {
public:
  explicit LbfgsTrainer(Objective &objective)
      : Descent(objective), directions_(origin_.size()), direction_(origin_.size()) {}

  Step step() override {
    const double slope = directions_.next(direction_, origin_, gradient_);
    // Plain descent has no natural step, so the first trial moves the weights by at most 1.
    const double first = restarted_ ? std::min(1.0, 1 / std::sqrt(-slope)) : 1;
    const SearchResult found = wolfe_search(*this, {0, value_, slope}, first, 0.9);
    if (found.value < value_) {
      if (found.step != latest_) value_and_slope(found.step);
      restarted_ = false;
      return settle(found.value);
    }
    Step step = give_up();
    step.stuck = std::exchange(restarted_, true);
    directions_.restart();
    objective_.evaluate(gradient_);
    return step;
  }

private:
  double value(double step) override { return value_and_slope(step).value; }
  LinePoint value_and_slope(double step) override {
    move(direction_, latest_ = step);
    const double value = objective_.evaluate(gradient_);
    return {step, value, dot(gradient_, direction_)};
  }

  LimitedMemoryBfgs directions_;
  std::vector<double> direction_;
  double latest_ = 0;
  bool restarted_ = true;
};

class AdamTrainer final : public Trainer {
public:
  AdamTrainer(Objective &objective, const AdamPlan &plan)
      : objective_(objective), plan_(plan), random_(plan.seed), adam_(objective.weights().size()),
        gradient_(objective.weights().size()), order_(objective.rows().size()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  Step step() override {
    random_.shuffle(order_);
    // Batches are nearly equal, since a short last one would count its rows too much.
    const size_t rows = order_.size(), batches = (rows - 1) / plan_.batch_size + 1;
    double error = 0;
    for (size_t batch = 0; batch < batches; batch++) {
      const size_t first = batch * rows / batches, count = (batch + 1) * rows / batches - first;
      objective_.evaluate(Samples(objective_.rows().gather(std::span(order_).subspan(first, count), room_)), gradient_);
      error += objective_.sums().error;
      const double done = static_cast<double>(updates_++) / static_cast<double>(batches) / plan_.epochs;
      adam_.step(objective_.weights(), gradient_, plan_.rate * std::min(2 * (1 - done), 1.0));
    }
    return {error / static_cast<double>(rows), HUGE_VAL};
  }

private:
  Objective &objective_;
  AdamPlan plan_;
  Random random_;
  Adam adam_;
  std::vector<double> gradient_;
  std::vector<size_t> order_;
  Buffer room_;
  size_t updates_ = 0;
};

} // namespace

std::unique_ptr<Trainer> levenberg_marquardt_trainer(Objective &objective, double caution) {
  return std::make_unique<DampedTrainer>(objective, caution);
}

std::unique_ptr<Trainer> lbfgs_trainer(Objective &objective) { return std::make_unique<LbfgsTrainer>(objective); }

std::unique_ptr<Trainer> adam_trainer(Objective &objective, const AdamPlan &plan) {
  return std::make_unique<AdamTrainer>(objective, plan);
}

} // namespace nodal
