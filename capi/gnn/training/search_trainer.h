// What conjugate gradient and the two BFGS trainers share: a direction, a bracket and a line search at each step.
#pragma once

#include "capi/gnn/training/line.h"
#include "capi/gnn/training/trainer.h"
#include "lib/base/function_ref.h"
#include "lib/train/directions.h"

namespace nodal::gnn {

// The part that does not depend on the public struct.
class SearchState {
public:
  void allocate(Grad &grad);
  gnn_line *line() const { return line_.get(); }
  gsl_vector *new_work_vector();
  void forget();

  // Makes the node's parameters the line's origin. Returns whether they, and the frozen flags, are as the previous
  // step left them, and that step went somewhere.
  bool begin_step();

  struct Settings {
    gnn_line_search_type search;
    double first_step, tolerance;
  };
  // Moves the node to a lower point along the line's direction, or else leaves it at the origin.
  void descend(Range batch, const LinePoint &origin, const Settings &settings);

private:
  const gnn_pbundle &parameters() const { return grad_arg(line_->grad).parameters(); }

  std::unique_ptr<OwnedLine> line_;
  std::vector<OwnedVector> work_;
  std::vector<double> weights_left_;
  std::vector<int> flags_, previous_flags_;
  bool moved_ = false;
};

template <class Public> struct SearchTrainer : Public {
  using Base = gnn_trainer;

  SearchState state;

  // Each kind has its own macros for the defaults.
  void init(gnn_line_search_type search, double first_step, double tolerance, size_t period) {
    state.allocate(grad_arg(this->trainer.grad));
    this->line = state.line();
    this->gnew = state.new_work_vector();
    this->gold = state.new_work_vector();
    this->alpha = search, this->step = first_step, this->tol = tolerance, this->restart = period;
  }

  void forget() {
    state.forget();
    this->iteration = 0;
  }

  // direction(afresh) sets the line's direction and returns its slope.
  void step_along(FunctionRef<double(bool)> direction) {
    require(this->alpha && this->restart > 0, "the line search is NULL, or restart is 0");
    SearchState::Settings settings{this->alpha, positive_arg("step", this->step), positive_arg("tol", this->tol)};
    Grad &grad = process_batch(this->trainer);
    double cost = grad.me;
    gsl_vector_memcpy(this->gold, this->gnew);
    gsl_vector_memcpy(this->gnew, grad.mdw);
    bool afresh = !state.begin_step() || this->iteration % this->restart == 0;
    double slope = direction(afresh);
    state.descend(minibatch(this->trainer), {0, cost, slope}, settings);
    this->iteration++;
  }

  Vector d() const { return elements(*this->line->d); }
  ConstVector g() const { return elements(*this->gnew); }
};

inline gnn_line_search_type search_arg(gnn_line_search_type search) {
  require(search, "the line search is NULL");
  return search;
}

} // namespace nodal::gnn
