// One step of a trainer along its direction.
#include "capi/gnn/training/search_trainer.h"

#include <algorithm>

namespace nodal::gnn {

void SearchState::allocate(Grad &grad) {
  line_ = std::make_unique<OwnedLine>(grad);
  weights_left_.resize(grad.l);
  flags_.resize(grad.l);
  previous_flags_.resize(grad.l);
}

gsl_vector *SearchState::new_work_vector() { return work_.emplace_back(new_vector(line_->w->size)).get(); }

void SearchState::forget() {
  for (const OwnedVector &vector : work_) gsl_vector_set_zero(vector.get());
  gsl_vector_set_zero(line_->d);
  moved_ = false;
}

bool SearchState::begin_step() {
  gather_weights(parameters(), column(*line_->w));
  flags_.swap(previous_flags_);
  gather_flags(parameters(), as_column(flags_));
  return std::exchange(moved_, false) && flags_ == previous_flags_ &&
         std::equal(weights_left_.begin(), weights_left_.end(), line_->w->data);
}

void SearchState::descend(Range batch, const LinePoint &origin, const Settings &settings) {
  if (!(origin.slope < 0) || !std::isfinite(origin.value)) return;
  BatchLine line(*line_, batch);
  try {
    Bracket bracket = bracket_minimum(line, origin, settings.first_step, Retreat::shorten);
    SearchResult best{bracket.best.step, bracket.best.value, bracket.outcome};
    if (bracket.outcome == SearchOutcome::converged) best = line.narrow(settings.search, bracket, settings.tolerance);
    moved_ = std::isfinite(best.value) && best.value < origin.value;
    line.move_to(moved_ ? best.step : 0);
    line_->error = moved_ ? best.value : origin.value;
  } catch (...) {
    line.move_to(0);
    throw;
  }
  gather_weights(parameters(), as_column(weights_left_));
}

} // namespace nodal::gnn
