// Steepest descent, conjugate gradient, and the quasi-Newton methods that keep no matrix.
#include "lib/train/directions.h"

#include "lib/linalg/elementwise.h"

#include <algorithm>
#include <cmath>

namespace nodal {
namespace {

double ratio_or_zero(double above, double below) { return below == 0 ? 0 : above / below; }

// a·(b - c), without the cancellation of two dot products.
double dot_with_change(ConstVector a, ConstVector b, ConstVector c) {
  constexpr size_t block = 256;
  double change[block], sum = 0;
  for (size_t first = 0; first < a.size(); first += block) {
    const size_t count = std::min(block, a.size() - first);
    for (size_t i = 0; i < count; ++i) change[i] = b[first + i] - c[first + i];
    sum += dot(a.subspan(first, count), {change, count});
  }
  return sum;
}

// The two-loop recursion: d = -H g, where H is scale times the identity after a BFGS update for each pair.
double two_loop(Vector d, ConstVector g, std::span<LimitedMemoryBfgs::Pair> pairs, double scale) {
  for (size_t i = 0; i < d.size(); ++i) d[i] = -g[i];
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    pair->share = dot(pair->s, d) / pair->sy;
    add(d, pair->y, -pair->share);
  }
  for (double &entry : d) entry *= scale;
  for (const auto &pair : pairs) add(d, pair.s, pair.share - dot(pair.y, d) / pair.sy);
  return dot(g, d);
}

} // namespace

double steepest_descent(Vector d, ConstVector g) {
  for (size_t i = 0; i < d.size(); ++i) d[i] = -g[i];
  return -dot(g, g);
}

double fletcher_reeves(ConstVector g, ConstVector old_g) { return ratio_or_zero(dot(g, g), dot(old_g, old_g)); }

double polak_ribiere(ConstVector g, ConstVector old_g) {
  return ratio_or_zero(dot_with_change(g, g, old_g), dot(old_g, old_g));
}

double hestenes_stiefel(ConstVector g, ConstVector old_g, ConstVector old_d) {
  return ratio_or_zero(dot_with_change(g, g, old_g), dot_with_change(old_d, g, old_g));
}

double conjugate_direction(Vector d, ConstVector g, double beta) {
  for (size_t i = 0; i < d.size(); ++i) d[i] = beta * d[i] - g[i];
  const double slope = dot(g, d);
  return leads_downhill(slope) ? slope : steepest_descent(d, g);
}

double memoryless_bfgs_direction(Vector d, ConstVector g, ConstVector s, ConstVector y) {
  LimitedMemoryBfgs::Pair pair{s, y, dot(s, y)};
  const double slope = pair.sy > 0 ? two_loop(d, g, {&pair, 1}, 1) : 0;
  return leads_downhill(slope) ? slope : steepest_descent(d, g);
}

double Directions::next(Vector d, ConstVector w, ConstVector g) {
  double slope = has_past_ ? follow(d, w, g) : 0;
  if (!leads_downhill(slope)) {
    forget();
    slope = steepest_descent(d, g);
  }
  std::copy(w.begin(), w.end(), old_w_.begin());
  std::copy(g.begin(), g.end(), old_g_.begin());
  has_past_ = true;
  return slope;
}

void Directions::changes(Vector s, Vector y, ConstVector w, ConstVector g) const {
  for (size_t i = 0; i < s.size(); ++i) s[i] = w[i] - old_w_[i];
  for (size_t i = 0; i < y.size(); ++i) y[i] = g[i] - old_g_[i];
}

double ConjugateGradient::follow(Vector d, ConstVector, ConstVector g) {
  const ConstVector old_g = old_gradient();
  // Powell's restart: after a step to the bottom of the line, gradients that are far from orthogonal show that the
  // directions are no longer conjugate. After a fixed step they show nothing.
  const bool stale = std::abs(dot(g, old_g)) >= 0.2 * dot(g, g) && std::abs(dot(g, d)) <= -0.5 * dot(old_g, d);
  if (stale) return steepest_descent(d, g);
  const double beta = formula_ == Formula::polak_ribiere ? polak_ribiere(g, old_g) : fletcher_reeves(g, old_g);
  return conjugate_direction(d, g, std::max(beta, 0.0));
}

LimitedMemoryBfgs::LimitedMemoryBfgs(size_t size, size_t history)
    : Directions(size), slots_(storage_.matrix(2 * (history + 1), size)) {
  pairs_.reserve(history + 1);
}

double LimitedMemoryBfgs::follow(Vector d, ConstVector w, ConstVector g) {
  const Vector s = slots_.row(next_slot_), y = slots_.row(next_slot_ + 1);
  changes(s, y, w, g);
  if (const double sy = dot(s, y); sy > 0) {
    pairs_.push_back({s, y, sy});
    if (2 * pairs_.size() == slots_.rows) pairs_.erase(pairs_.begin());
    next_slot_ = (next_slot_ + 2) % slots_.rows;
  }
  if (pairs_.empty()) return 0;
  const Pair &newest = pairs_.back();
  return two_loop(d, g, pairs_, newest.sy / dot(newest.y, newest.y));
}

} // namespace nodal
