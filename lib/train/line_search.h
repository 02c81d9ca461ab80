// Searches for a low point of a function of one variable.
//
// Every search ends after a bounded number of trials, takes a value that is not finite for too high, and assumes
// nothing about the values' sign, offset or scale. The point that it returns need not be the last that it tried.
#pragma once

#include <limits>

namespace nodal {

struct LinePoint {
  double step = 0, value = 0;
  double slope = std::numeric_limits<double>::quiet_NaN(); // NaN if unknown
};

// Usually an objective along a direction, so that each call is a pass over the data.
class Line {
public:
  virtual double value(double step) = 0;
  virtual LinePoint value_and_slope(double step) = 0; // only wolfe_search calls this

protected:
  ~Line() = default;
};

enum class SearchOutcome {
  converged,
  level,         // the slope at the origin is 0
  uphill,        // it is positive, or not finite
  no_decrease,   // nothing lower than the origin was found
  unresolved,    // the interval shrank to rounding error before the conditions held
  out_of_trials, // while narrowing an interval
  unbounded,     // still falling at the last trial
};

// Whatever the outcome, the value is no higher than the one that the search began with.
struct SearchResult {
  double step, value;
  SearchOutcome outcome;
};

// Finds a strong Wolfe point by cubic interpolation: sufficiently lower than the origin, which is at step 0, and with
// a slope of at most `curvature` times the origin's in magnitude. 0.1 suits conjugate gradient and 0.9 L-BFGS.
// The first step is positive, and may be wrong by any factor.
SearchResult wolfe_search(Line &line, const LinePoint &origin, double first_step, double curvature);

// `best` lies between the ends, in either order, and is no higher than they are. That is certain only if the outcome
// is `converged`. Otherwise `best` is the lowest point seen, and the functions below return it as it is.
struct Bracket {
  LinePoint near, best, far;
  SearchOutcome outcome = SearchOutcome::converged;
};

// What to do if the first step leads up.
enum class Retreat { shorten, turn_round };

// Encloses a minimum, starting from a point of known value and a first trial at another step. A known slope at the
// origin saves trials.
Bracket bracket_minimum(Line &line, const LinePoint &origin, double first_step, Retreat retreat);

// The bracket of three given steps, at the cost of one trial: the ends' values stay unknown, and count as infinite.
Bracket bracket_of(Line &line, double near, double best, double far);

// Narrowing stops when any of these is reached.
struct Precision {
  double step;             // the bracket's width over the best step
  double value = 0;        // the spread of the bracket's values over the decrease from `origin_value`
  double origin_value = 0; // matters only if `value` is positive
  unsigned trials = 100;
};

SearchResult golden_section(Line &line, const Bracket &bracket, const Precision &precision);

// Brent's method: parabolas while they make progress, golden sections when they do not.
SearchResult brent_search(Line &line, const Bracket &bracket, const Precision &precision);

// Cheap and rough: one parabola, and more only while a tenth of the decrease from `origin_value` may be left.
SearchResult parabola_search(Line &line, const Bracket &bracket, double origin_value);

} // namespace nodal
