// Search directions from gradients: conjugate gradient and the quasi-Newton family.
//
// g is the gradient, and s and y are the latest changes of the weights and of the gradient. Whatever sets a direction
// d returns the slope g·d, and falls back on d = -g if its formula gives nothing finite that leads downhill.
// A weight whose entries in g, s and y have been 0 since the last restart has 0 in d.
#pragma once

#include "lib/linalg/matrix.h"

#include <cmath>
#include <vector>

namespace nodal {

inline bool leads_downhill(double slope) { return slope < 0 && std::isfinite(slope); }

double steepest_descent(Vector d, ConstVector g);

// Conjugate gradient's beta, or 0 if its denominator is 0.
double fletcher_reeves(ConstVector g, ConstVector old_g);
double polak_ribiere(ConstVector g, ConstVector old_g);
double hestenes_stiefel(ConstVector g, ConstVector old_g, ConstVector old_d);

// d = -g + beta d.
double conjugate_direction(Vector d, ConstVector g, double beta);

enum class QuasiNewtonFormula { bfgs, dfp };

void set_identity(const Matrix &h, double scale = 1);

// Updates the inverse Hessian h for s and y, and sets d = -h g. Resets h to the identity unless s·y > 0 and d leads
// downhill. Allocates only to grow `scratch`, and before it changes anything.
double quasi_newton_direction(Vector d, ConstVector g, ConstVector s, ConstVector y, const Matrix &h,
                              QuasiNewtonFormula formula, Buffer &scratch);

// The BFGS direction, with the identity for the inverse Hessian before the update.
double memoryless_bfgs_direction(Vector d, ConstVector g, ConstVector s, ConstVector y);

// A method with its own memory of earlier points, all of which it allocates on construction.
class Directions {
public:
  virtual ~Directions() = default;

  // The direction from weights w. On entry d holds what the previous call left there.
  double next(Vector d, ConstVector w, ConstVector g);

  // Forgets the past, so that the next direction is -g, as the first is.
  void restart() { has_past_ = false; }

protected:
  explicit Directions(size_t size) : old_w_(size), old_g_(size) {}
  ConstVector old_gradient() const { return old_g_; }
  void changes(Vector s, Vector y, ConstVector w, ConstVector g) const;

private:
  virtual void forget() {}
  virtual double follow(Vector d, ConstVector w, ConstVector g) = 0; // a slope that is not downhill restarts

  std::vector<double> old_w_, old_g_;
  bool has_past_ = false;
};

class ConjugateGradient final : public Directions {
public:
  enum class Formula { polak_ribiere, fletcher_reeves };
  ConjugateGradient(size_t size, Formula formula) : Directions(size), formula_(formula) {}

private:
  double follow(Vector d, ConstVector w, ConstVector g) override;

  Formula formula_;
};

// Keeps a dense inverse Hessian: size² doubles.
class QuasiNewton final : public Directions {
public:
  QuasiNewton(size_t size, QuasiNewtonFormula formula);

private:
  void forget() override;
  double follow(Vector d, ConstVector w, ConstVector g) override;

  QuasiNewtonFormula formula_;
  Buffer storage_;
  Matrix settled_, left_, right_, work_; // the inverse Hessian is settled_ + left_ᵀ right_, over `pending_` rows
  size_t pending_ = 0;
  bool written_ = false; // until it is, settled_ stands for first_scale_ times the identity
  double first_scale_ = 1;
};

// L-BFGS. After the first direction, 1 is the natural step.
class LimitedMemoryBfgs final : public Directions {
public:
  struct Pair {
    ConstVector s, y;
    double sy, share = 0; // s·y, and scratch
  };
  explicit LimitedMemoryBfgs(size_t size, size_t history = 10);

private:
  void forget() override { pairs_.clear(); }
  double follow(Vector d, ConstVector w, ConstVector g) override;

  Buffer storage_;
  Matrix slots_; // a ring of s and y rows, with one pair to spare
  size_t next_slot_ = 0;
  std::vector<Pair> pairs_; // oldest first
};

} // namespace nodal
