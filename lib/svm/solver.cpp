// Each step raises the multiplier along which W falls fastest, and lowers the one that then promises most, judged
// by slope and curvature. Regression needs no second multiplier for each point: 0 is a kink where a step ends.
#include "lib/svm/solver.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace nodal::svm {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double epsilon = std::numeric_limits<double>::epsilon();

constexpr double runaway = 1e150;       // a change of a multiplier or an output that is on its way to overflow
constexpr size_t shrink_interval = 128; // updates between attempts, each of which costs about as much as five
constexpr size_t fewest_to_shrink = 64; // shorter scans take no less time

std::uint64_t update_limit(std::uint64_t points) {
  return std::max(100 * points, std::min<std::uint64_t>(100'000 * points, 10'000'000));
}

} // namespace

Solver::Solver(const Problem &problem)
    : problem_(problem), matrix_(problem.kernel, problem.points), cache_(problem.points.rows, problem.cache_size),
      beta_(problem.points.rows), active_(problem.points.rows) {
  const Matrix rows = storage_.matrix(4, whole_cache_lines(active_)).col_block(0, active_);
  gradient_ = rows.row(0), rise_ = rows.row(1), fall_ = rows.row(2), diagonal_ = rows.row(3);
  for (size_t i = 0; i < active_; i++) {
    gradient_[i] = -problem.targets[i];
    diagonal_[i] = matrix_.diagonal(i);
    set_multiplier(i, 0);
    resolution_ = std::max(resolution_, 4 * epsilon * std::abs(problem.targets[i]));
  }
  effort_.uncached = active_;
  extremes_ = find_extremes(active_slopes());
}

size_t Solver::run_epoch(double tolerance) {
  size_t updates = 0;
  while (updates < beta_.size() && advance(tolerance)) updates++;
  return updates;
}

// Makes one update, or says in stop_ why not.
bool Solver::advance(double tolerance) {
  const double goal = std::fmax(tolerance, resolution_);
  // One look at all points shortly before the end saves polishing the solution of the wrong subset.
  const bool look_at_all = gap() <= (near_the_end_ ? goal : 10 * goal);
  if (look_at_all) {
    near_the_end_ = true;
    restore_points();
  }
  effort_.full_scans += !has_points_aside();

  if (gap() <= goal) {
    // The bias lies in the middle of the gap, so the conditions hold to half of it.
    stop_ = goal <= 2 * tolerance ? Stop::solved : Stop::rounding;
  } else if (effort_.updates >= update_limit(beta_.size())) {
    stop_ = Stop::effort;
  } else if (!update_pair()) {
    stop_ = Stop::unbounded;
  } else {
    if (++effort_.updates % shrink_interval == 0 || look_at_all) shrink();
    return true;
  }
  restore_points();
  return false;
}

bool Solver::update_pair() {
  const size_t i = extremes_.lowest_rise_at;
  const ConstVector row_i = kernel_row(i);
  const size_t j = best_partner(active_slopes(), i, row_i.data(), diagonal_.data());
  const ConstVector row_j = kernel_row(j);
  const size_t point_i = matrix_.order()[i], point_j = matrix_.order()[j];

  // W is a parabola until either multiplier reaches its end, a bound or 0.
  const double old_i = beta_[point_i], end_i = old_i < 0 ? 0 : upper(point_i);
  const double old_j = beta_[point_j], end_j = old_j > 0 ? 0 : lower(point_j);
  const double descent = gradient_[j] + fall_[j] - extremes_.lowest_rise;
  const double curvature = row_i[i] + row_j[j] - 2 * row_i[j];
  const double step = std::min({curvature > 0 ? descent / curvature : infinity, end_i - old_i, old_j - end_j});
  const double gain = step * (descent - step * curvature / 2);
  const double magnitude = std::abs(row_i[i]) + std::abs(row_j[j]) + 2 * std::abs(row_i[j]);
  if (!(descent > 0 && step * (1 + magnitude) < runaway && std::isfinite(objective_ - gain))) return false;

  // What is left of the way to an end may be mere rounding, which must not make a support vector.
  const double rounding = epsilon * std::max({std::abs(old_i), std::abs(old_j), step});
  const double new_i = end_i - old_i - step <= 1024 * rounding ? end_i : old_i + step;
  const double new_j = old_j - end_j - step <= 1024 * rounding ? end_j : old_j - step;
  set_multiplier(i, new_i);
  set_multiplier(j, new_j);
  extremes_ = add_rows_and_find_extremes(active_slopes(), new_i - old_i, row_i.data(), new_j - old_j, row_j.data());
  objective_ -= gain;
  resolution_ = std::max(resolution_, rounding * magnitude);
  return true;
}

ConstVector Solver::kernel_row(size_t column) {
  const size_t point = matrix_.order()[column];
  const auto [row, found] = cache_.lookup(point);
  if (!found) matrix_.row(point, row);
  (found ? effort_.reused : effort_.cached) += row.size();
  return row;
}

void Solver::set_multiplier(size_t column, double value) {
  const size_t point = matrix_.order()[column];
  const double tube = problem_.tube;
  beta_[point] = value;
  rise_[column] = value >= upper(point) ? infinity : value >= 0 ? tube : -tube;
  fall_[column] = value <= lower(point) ? -infinity : value > 0 ? tube : -tube;
}

// Sets aside the points that no pair could use now, if they are enough to pay for repacking the cache.
void Solver::shrink() {
  if (active_ < fewest_to_shrink || gap() <= 0) return;
  const auto in_play = [&](size_t p) {
    return gradient_[p] + rise_[p] <= extremes_.highest_fall || gradient_[p] + fall_[p] >= extremes_.lowest_rise;
  };
  size_t kept = 0;
  for (size_t p = 0; p < active_; p++) kept += in_play(p);
  if (kept > active_ - active_ / 4) return;

  std::vector<size_t> from(active_);
  for (size_t p = 0, front = 0, back = kept; p < active_; p++) from[in_play(p) ? front++ : back++] = p;
  for (const Vector values : {gradient_, rise_, fall_, diagonal_}) permute(values.data(), from);
  matrix_.reorder(from);
  cache_.narrow(matrix_.order().subspan(kept, active_ - kept), std::span(from).first(kept));

  Shrink &record = shrinks_.emplace_back();
  for (const size_t point : matrix_.order().first(kept)) record.push_back({point, beta_[point]});
  active_ = kept;
  extremes_ = find_extremes(active_slopes());
}

// The points set aside by one shrink lie side by side, and have missed just the changes made since.
void Solver::restore_points() {
  if (!has_points_aside()) return;
  size_t end = beta_.size();
  for (Shrink &changes : shrinks_) {
    const size_t first = changes.size();
    for (Term &term : changes) term.weight = beta_[term.point] - term.weight;
    std::erase_if(changes, [](const Term &term) { return term.weight == 0; });
    matrix_.add_rows(changes, first, gradient_.subspan(first, end - first));
    effort_.uncached += changes.size() * (end - first);
    end = first;
  }
  shrinks_.clear();
  cache_.reset();
  active_ = beta_.size();
  extremes_ = find_extremes(active_slopes());
}

double Solver::bias() const {
  const double low = extremes_.highest_fall, high = extremes_.lowest_rise;
  return std::isinf(low) ? high : std::isinf(high) ? low : std::midpoint(low, high);
}

double Solver::recompute_objective() const {
  std::vector<Term> terms;
  for (size_t point = 0; point < beta_.size(); point++)
    if (beta_[point] != 0) terms.push_back({point, beta_[point]});
  std::vector<double> sums(beta_.size());
  matrix_.add_rows(terms, 0, sums);

  double total = 0;
  for (size_t p = 0; p < sums.size(); p++) {
    const size_t point = matrix_.order()[p];
    if (const double beta = beta_[point]; beta != 0)
      total += beta * (sums[p] / 2 - problem_.targets[point]) + problem_.tube * std::abs(beta);
  }
  return total;
}

void Solver::get_outputs(Vector outputs, double bias) const {
  for (size_t p = 0; const size_t point : matrix_.order())
    outputs[point] = gradient_[p++] + problem_.targets[point] - bias;
}

void Solver::get_diagonal(Vector diagonal) const {
  for (size_t p = 0; const size_t point : matrix_.order()) diagonal[point] = diagonal_[p++];
}

} // namespace nodal::svm
