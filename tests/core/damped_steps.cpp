// Levenberg-Marquardt and what it stands on: Cholesky, the damping policy and Hessians by differences.
#include "lib/linalg/cholesky.h"
#include "lib/train/differences.h"
#include "lib/train/levenberg_marquardt.h"
#include "tests/support/suite.h"

#include <cmath>
#include <initializer_list>
#include <iterator>
#include <vector>

using namespace nodal;

namespace {

using Values = std::vector<double>;

const size_t sizes[] = {0, 1, 5, 33, 150};

// Diagonally dominant, in padded rows, with NaN wherever nothing should be read.
struct System {
  Values storage;
  Matrix lower;

  explicit System(size_t n) : storage(n * (n + 2), NAN), lower(storage.data(), n, n, n + 2) {
    for (size_t i = 0; i < n; ++i) {
      for (size_t j = 0; j <= i; ++j) lower(i, j) = entry(i, j);
    }
  }
  double entry(size_t i, size_t j) const { return i == j ? 1.0 + lower.rows : std::sin(1.0 + i * j + i + j); }
  double row_times(size_t i, ConstVector x) const {
    double sum = 0;
    for (size_t j = 0; j < x.size(); ++j) sum += entry(i, j) * x[j];
    return sum;
  }
};

// Rosenbrock's valley, with its true Hessian, which is not positive definite everywhere.
struct Valley final : DampedProblem {
  Values w{-1.2, 3}, tried;
  bool broken = false;
  int trials = 0;

  static double value(ConstVector p) { return 100 * std::pow(p[1] - p[0] * p[0], 2) + std::pow(1 - p[0], 2); }
  static void gradient(ConstVector p, Vector g) {
    g[1] = 200 * (p[1] - p[0] * p[0]);
    g[0] = -2 * p[0] * g[1] - 2 * (1 - p[0]);
  }
  void curvature(const Matrix &b) override {
    b(0, 0) += 1200 * w[0] * w[0] - 400 * w[1] + 2;
    b(1, 0) += -400 * w[0];
    b(1, 1) += 200;
  }
  double value_after(ConstVector step) override {
    ++trials;
    tried = {w[0] + step[0], w[1] + step[1]};
    return broken ? NAN : value(tried);
  }
  bool epoch(LevenbergMarquardt &method) {
    Values g(2);
    gradient(w, g);
    const std::optional<double> reached = method.epoch(*this, value(w), g);
    if (!reached) return false;
    ck_assert(*reached == value(tried) && *reached < value(w));
    w = tried;
    return true;
  }
};

} // namespace

START_TEST(cholesky_factor_matches_a_hand_worked_one) {
  Values a{4, 0, 0, 2, 10, 0, -2, 5, 21};
  ck_assert(cholesky_factor(Matrix(a.data(), 3, 3)));
  ck_assert_double_lt(relative_error(a.data(), Values{2, 0, 0, 1, 3, 0, -1, 2, 4}.data(), 9), 1e-15);
}
END_TEST

START_TEST(cholesky_solves_and_inverts) {
  const size_t n = sizes[_i];
  const System system(n), for_diagonal(n);
  ck_assert(cholesky_factor(system.lower) && cholesky_factor(for_diagonal.lower));
  Values b(n), diagonal(n, NAN);
  fill_noise(b.data(), n, 1);
  Values x(b);
  cholesky_solve(system.lower, x);
  cholesky_inverse(system.lower);
  cholesky_inverse_diagonal(diagonal, for_diagonal.lower);
  for (size_t i = 0; i < n; ++i) {
    ck_assert_double_eq_tol(system.row_times(i, x), b[i], 1e-13);
    ck_assert_double_eq_tol(diagonal[i], system.lower(i, i), 1e-15);
    for (size_t j = 0; j < n; ++j) ck_assert_double_eq_tol(system.row_times(i, system.lower.row(j)), i == j, 1e-13);
    for (size_t j = i + 1; j < n; ++j) ck_assert_double_eq(for_diagonal.lower(i, j), 0);
  }
}
END_TEST

START_TEST(cholesky_refuses_what_is_not_finite_and_positive_definite) {
  for (const size_t n : {2, 150}) {
    for (const double entry : {-1e3, double{NAN}, double{INFINITY}}) {
      for (const size_t column : {size_t{0}, n - 1}) {
        const System system(n);
        system.lower(n - 1, column) = entry;
        ck_assert(!cholesky_factor(system.lower));
      }
    }
  }
}
END_TEST

START_TEST(damping_follows_hand_worked_numbers) {
  Damping damping;
  const double start = damping.lambda();
  const auto is = [&](double factor) { return std::abs(damping.lambda() / start / factor - 1) < 1e-14; };
  ck_assert((damping.reject(), is(2)));
  ck_assert((damping.reject(), is(8)));
  ck_assert((damping.reject(), is(64)));
  ck_assert((damping.accept(0.75), is(56)));
  ck_assert((damping.reject(), is(112)));
  ck_assert((damping.accept(1), is(112.0 / 3)));
  ck_assert((damping.accept(0.01), is(112.0 / 3 * 0.95)));
  for (int epoch = 0; epoch < 1000; ++epoch) damping.accept(1);
  ck_assert_double_gt(damping.lambda(), 1e-20);
}
END_TEST

START_TEST(epochs_descend_a_valley_even_after_failed_ones) {
  LevenbergMarquardt method(2, _i ? LevenbergMarquardt::Scaling::uniform : LevenbergMarquardt::Scaling::per_weight);
  Valley valley;
  valley.broken = true;
  for (int epoch = 0; epoch < 30; ++epoch) ck_assert(!valley.epoch(method));
  ck_assert_int_le(valley.trials, 30 * 20);
  valley.broken = false;
  for (int epoch = 0; epoch < 60; ++epoch) valley.epoch(method);
  ck_assert_double_lt(Valley::value(valley.w), 1e-20);
}
END_TEST

START_TEST(differences_give_the_hessian_its_diagonal_and_its_products) {
  const auto gradient = [](ConstVector w, Vector g) { Valley::gradient(w, g); };
  for (const Values &w : {Values{-1.2, 3}, Values{0, 0}, Values{1e-30, 2}, Values{20, 0.01}}) {
    const double across = -400 * w[0], first = 1200 * w[0] * w[0] - 400 * w[1] + 2;
    for (const double step : {0.0, 1e-5}) {
      Values h(4), diagonal(2);
      hessian_by_differences(Matrix(h.data(), 2, 2), w, step, gradient);
      hessian_diagonal_by_differences(diagonal, w, step, gradient);
      ck_assert_double_lt(relative_error(h.data(), Values{first, across, across, 200}.data(), 4), 1e-6);
      ck_assert(h[1] == h[2] && diagonal[0] == h[0] && diagonal[1] == h[3]);
    }
    Values product(2);
    hessian_product_by_differences(product, w, Values{1, -2}, 1e-5, gradient);
    ck_assert_double_lt(relative_error(product.data(), Values{first - 2 * across, across - 400}.data(), 2), 1e-6);
  }
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, cholesky_factor_matches_a_hand_worked_one);
  tcase_add_loop_test(tests, cholesky_solves_and_inverts, 0, std::size(sizes));
  tcase_add_test(tests, cholesky_refuses_what_is_not_finite_and_positive_definite);
  tcase_add_test(tests, damping_follows_hand_worked_numbers);
  tcase_add_loop_test(tests, epochs_descend_a_valley_even_after_failed_ones, 0, 2);
  tcase_add_test(tests, differences_give_the_hessian_its_diagonal_and_its_products);
}
