#include "lib/model/driver.h"

#include "lib/linalg/threads.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace nodal {
namespace {

// A run's course through one stage.
class Course {
public:
  Course(Run &run, const Stage &stage, std::unique_ptr<Trainer> trainer, bool watched)
      : run_(run), stage_(stage), trainer_(std::move(trainer)),
        validates_(run.validation.size() > 0 && (stage.patience > 0 || watched)) {
    gains_.fill(HUGE_VAL);
    if (validates_) validate();
  }

  Stop stop() const { return stop_; }
  double loss() const { return loss_; }

  void advance() {
    const Trainer::Step step = trainer_->step();
    loss_ = step.loss;
    if (!std::isfinite(loss_)) fail(Fault::numerical, "the loss is not finite at iteration %zu", iterations_ + 1);
    gains_[iterations_++ % gains_.size()] = step.gain;
    if (validates_) validate();
    if (step.stuck || std::accumulate(gains_.begin(), gains_.end(), 0.0) < stage_.tolerance)
      stop_ = Stop::converged;
    else if (!best_.empty() && iterations_ - best_at_ >= stage_.patience)
      stop_ = Stop::validation;
    else if (iterations_ >= stage_.iterations)
      stop_ = Stop::iterations;
  }

  void finish() {
    std::ranges::copy(best_, run_.objective.weights().begin());
    if (run_.validation.size() > 0) run_.validation_loss = run_.objective.loss_on(run_.validation);
  }

private:
  void validate() {
    run_.validation_loss = run_.objective.loss_on(run_.validation);
    if (stage_.patience == 0 || !(run_.validation_loss < best_loss_)) return;
    best_loss_ = run_.validation_loss, best_at_ = iterations_;
    best_.assign(run_.objective.weights().begin(), run_.objective.weights().end());
  }

  Run &run_;
  const Stage &stage_;
  std::unique_ptr<Trainer> trainer_;
  bool validates_;
  Stop stop_ = Stop::none;
  size_t iterations_ = 0, best_at_ = 0;
  double loss_ = 0, best_loss_ = HUGE_VAL;
  std::array<double, 10> gains_{};
  std::vector<double> best_;
};

} // namespace

std::unique_ptr<Trainer> Driver::make_trainer(Objective &objective, const Stage &stage) {
  if (settings_.method == Method::levenberg_marquardt) return levenberg_marquardt_trainer(objective, stage.caution);
  if (settings_.method == Method::lbfgs) return lbfgs_trainer(objective);
  return adam_trainer(objective, {settings_.batch_size, stage.iterations, settings_.rate.value_or(0), random_.next()});
}

void Driver::train(Runs &runs, const Stage &stage) {
  if (cancelled()) return;
  std::vector<Course> courses;
  courses.reserve(runs.size());
  for (Run &run : runs) courses.emplace_back(run, stage, make_trainer(run.objective, stage), settings_.progress);

  // Members share nothing that changes, so it does not matter which thread advances which.
  std::vector<Course *> active;
  active.reserve(courses.size());
  for (Course &course : courses) active.push_back(&course);
  while (!active.empty() && !cancelled()) {
    parallel_for(active.size(), active.size(), [&](size_t i, size_t) { active[i]->advance(); });
    report_ = {active.back()->stop(), report_.iterations + 1};
    std::erase_if(active, [](const Course *course) { return course->stop() != Stop::none; });
    if (!settings_.progress) continue;
    double loss = 0, validation_loss = 0;
    for (size_t i = 0; i < runs.size(); i++) loss += courses[i].loss(), validation_loss += runs[i].validation_loss;
    const auto count = static_cast<double>(runs.size());
    if (settings_.progress(settings_.user, report_.iterations, loss / count, validation_loss / count) != 0)
      report_.stop = Stop::callback;
  }
  for (Course &course : courses) course.finish();
}

} // namespace nodal
