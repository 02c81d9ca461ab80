// Weight decay and weight elimination.
#include "lib/train/penalty.h"

#include "lib/linalg/elementwise.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace nodal {
namespace {

// One term of weight elimination, for magnitudes whose squares are safe. The loops over it are vectorised.
struct PlainTerm {
  double w, scale, inverse = 1 / (scale * scale + w * w);

  double value() const { return w * inverse * w; }
  double slope() const { return 2 * w * root() * root(); }
  double root() const { return scale * inverse; } // scale / (scale² + w²)
};

// The same for any magnitudes: the plain term, in units of the larger of the two.
class RescaledTerm {
public:
  RescaledTerm(double w, double scale)
      : unit_(std::min(std::max(std::abs(w), scale), DBL_MAX)),
        term_{std::clamp(w / unit_, -1.0, 1.0), std::min(scale / unit_, 1.0)} {}

  double value() const { return term_.value(); }
  double slope() const { return 2 * term_.w * root() * term_.root(); }
  double root() const { return term_.root() / unit_; }

private:
  double unit_;
  PlainTerm term_;
};

// Calls body(term), where term(weight) makes the quickest kind that is right for all of w.
template <class Body> void with_terms(ConstVector w, double scale, const Body &body) {
  if (scale > 1e-100 && scale < 1e100 && dot(w, w) < 1e200) {
    body([scale](double weight) { return PlainTerm{weight, scale}; });
  } else {
    body([scale](double weight) { return RescaledTerm(weight, scale); });
  }
}

} // namespace

double Penalty::value(ConstVector w) const {
  if (strength == 0) return 0;
  if (kind == Kind::decay) return strength * dot(w, w);
  double sum = 0;
  with_terms(w, scale, [&](const auto term) {
    for (const double weight : w) sum += term(weight).value();
  });
  return strength * sum;
}

void Penalty::add_gradient(Vector gradient, ConstVector w) const {
  if (strength == 0) return;
  if (kind == Kind::decay) return add(gradient, w, 2 * strength);
  with_terms(w, scale, [&, factor = strength](const auto term) {
    for (size_t i = 0; i < w.size(); ++i) gradient[i] += factor * term(w[i]).slope();
  });
}

void Penalty::add_curvature(Vector diagonal, ConstVector w) const {
  if (strength == 0) return;
  for (size_t i = 0; i < w.size(); ++i) {
    const double root = kind == Kind::decay ? 1 : RescaledTerm(w[i], scale).root();
    diagonal[i] += 2 * strength * root * root;
  }
}

} // namespace nodal
