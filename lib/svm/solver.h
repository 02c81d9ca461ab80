// Trains a support vector machine by sequential minimal optimisation.
//
// Classification and regression are one problem in the signed multipliers β, one for each point:
//   minimise W = ½ βᵀKβ - yᵀβ + tube Σ|β|, with Σβ = 0 and |β| ≤ cost.
// In classification each β also keeps the sign of its y. The model is f(v) = Σ β kernel(x, v) - bias.
#pragma once

#include "lib/linalg/pair_scans.h"
#include "lib/svm/kernel_matrix.h"
#include "lib/svm/row_cache.h"

#include <cstdint>

namespace nodal::svm {

struct Problem {
  Kernel kernel;
  ConstMatrix points;  // one a row, and at least one
  ConstVector targets; // finite, and ±1 in classification
  bool regression = false;
  double cost = 1;       // positive, perhaps infinite
  double tube = 0;       // 0 in classification
  size_t cache_size = 0; // in values
};

struct Effort {
  std::uint64_t updates = 0;                          // of pairs
  std::uint64_t reused = 0, cached = 0, uncached = 0; // kernel values found, computed and kept, computed and not kept
  std::uint64_t full_scans = 0;                       // searches for a pair among all points
};

// Why the solver makes no more updates.
enum class Stop { solved, rounding, unbounded, effort };

class Solver {
public:
  // Starts from β = 0. Borrows the problem's arrays.
  explicit Solver(const Problem &problem);

  // Updates pairs until the optimality conditions hold to `tolerance`, but no more pairs than there are points.
  // Returns how many. After a return of 0, stop() says why.
  size_t run_epoch(double tolerance);
  Stop stop() const { return stop_; }

  // The solver sets aside points that look settled. Until they are restored their outputs are out of date, and the
  // bias takes no account of them. An epoch without updates leaves none aside.
  bool has_points_aside() const { return !shrinks_.empty(); }
  void restore_points();

  ConstVector multipliers() const { return beta_; }
  double bias() const;
  double objective() const { return objective_; } // kept up step by step, so it never rises
  double recompute_objective() const;
  void get_outputs(Vector outputs, double bias) const;
  void get_diagonal(Vector diagonal) const;
  const Effort &effort() const { return effort_; }

private:
  // The points that stayed active at a shrink, and their multipliers then.
  using Shrink = std::vector<Term>;

  double lower(size_t point) const { return problem_.regression || problem_.targets[point] < 0 ? -problem_.cost : 0; }
  double upper(size_t point) const { return problem_.regression || problem_.targets[point] > 0 ? problem_.cost : 0; }
  double gap() const { return extremes_.highest_fall - extremes_.lowest_rise; }
  Slopes active_slopes() const { return {gradient_.first(active_), rise_.data(), fall_.data()}; }

  bool advance(double tolerance);
  bool update_pair();
  ConstVector kernel_row(size_t column);
  void set_multiplier(size_t column, double value);
  void shrink();

  Problem problem_;
  KernelMatrix matrix_;
  RowCache cache_;
  std::vector<double> beta_; // by point

  // By column of the kernel matrix, whose first active_ are in play. See Slopes for rise_ and fall_.
  Buffer storage_;
  Vector gradient_, rise_, fall_, diagonal_;
  size_t active_;
  std::vector<Shrink> shrinks_;
  Extremes extremes_{};

  double objective_ = 0;
  double resolution_ = 0; // of the gradient, given the rounding of the targets and multipliers
  bool near_the_end_ = false;
  Stop stop_ = Stop::solved;
  Effort effort_;
};

} // namespace nodal::svm
