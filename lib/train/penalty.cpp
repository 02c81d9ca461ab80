// Weight decay and weight elimination.
#include "lib/train/penalty.h"

#include "lib/linalg/elementwise.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace nodal {
namespace {

// One term of weight elimination. The weight and the scale are first divided by the sum of their magnitudes, so that
// no square overflows or vanishes. That takes no branch and no call, so the loops over it are vectorised.
class Term {
public:
  Term(double w, double scale) {
    const double bounded = std::abs(w) > DBL_MAX ? std::copysign(DBL_MAX, w) : w;
    // The halves keep the sum finite.
    inverse_ = 0.5 / (0.5 * std::abs(bounded) + 0.5 * scale);
    w_ = bounded * inverse_;
    scale_ = scale * inverse_;
    norm_ = 1 / (w_ * w_ + scale_ * scale_);
  }

  double value() const { return w_ * w_ * norm_; }
  double slope() const { return 2 * root() * scale_ * norm_ * w_; }
  double slope_over_weight() const { return 2 * root() * root(); }

private:
  double root() const { return scale_ * norm_ * inverse_; } // scale / (scale² + w²)

  double inverse_, w_, scale_, norm_;
};

// The reciprocal of anything smaller overflows.
double usable(double scale) { return std::clamp(scale, DBL_MIN, DBL_MAX); }

} // namespace

double Penalty::value(ConstVector w) const {
  if (strength == 0) return 0;
  if (kind == Kind::decay) return strength * dot(w, w);

  constexpr size_t lanes = 16; // separate sums, since the compiler may not reorder one
  const double w0 = usable(scale);
  double sums[lanes] = {}, total = 0;
  for (size_t first = 0; first < w.size(); first += lanes) {
    const size_t count = std::min(lanes, w.size() - first);
    for (size_t i = 0; i < count; ++i) sums[i] += Term(w[first + i], w0).value();
  }
  for (const double sum : sums) total += sum;
  return strength * total;
}

void Penalty::add_gradient(Vector gradient, ConstVector w) const {
  if (strength == 0) return;
  if (kind == Kind::decay) return add(gradient, w, 2 * strength);
  const double factor = strength, w0 = usable(scale);
  for (size_t i = 0; i < w.size(); ++i) gradient[i] += factor * Term(w[i], w0).slope();
}

void Penalty::add_curvature(Vector diagonal, ConstVector w) const {
  if (strength == 0) return;
  const double factor = strength, w0 = usable(scale);
  for (size_t i = 0; i < w.size(); ++i) {
    diagonal[i] += factor * (kind == Kind::decay ? 2 : Term(w[i], w0).slope_over_weight());
  }
}

} // namespace nodal
