// Momentum, RPROP and Adam, and the penalties, against hand-worked numbers and plain loops.
#include "lib/train/updates.h"
#include "lib/train/penalty.h"
#include "tests/support/suite.h"

#include <cmath>
#include <initializer_list>
#include <vector>

using namespace nodal;

namespace {

using Values = std::vector<double>;

void check_close(const Values &actual, const Values &expected) {
  ck_assert_double_lt(relative_error(actual.data(), expected.data(), expected.size()), 1e-14);
}

Values gradient_of(const Penalty &penalty, const Values &w) {
  Values gradient(w.size());
  penalty.add_gradient(gradient, w);
  return gradient;
}

} // namespace

START_TEST(momentum_keeps_a_share_of_the_velocity_and_comes_to_rest) {
  Values velocity{2, -4};
  accelerate(velocity, Values{10, 20}, 0.25, 0.5);
  check_close(velocity, {-1.5, -7});
  for (int step = 0; step < 8000; ++step) accelerate(velocity, Values{0, 0}, 0.25, 0.9);
  ck_assert(velocity == Values({0, 0}));
}
END_TEST

START_TEST(rprop_grows_shrinks_and_takes_back) {
  Rprop rprop(1);
  rprop.settings = {.first_step = 1, .least_step = 1, .greatest_step = 3, .growth = 2, .shrinkage = 0.5};
  const double gradients[] = {5, 1e-200, 1e-200, -1, -1, 1, 1, 0, -1},
               places[] = {-1, -3, -6, -3, -1.5, -3, -4, -4, -3};
  Values w{0};
  for (int step = 0; step < 9; ++step) {
    rprop.step(w, {gradients + step, 1});
    ck_assert_double_eq(w[0], places[step]);
  }
  rprop.restart();
  rprop.settings.first_step = 0.25;
  rprop.step(w, Values{1});
  ck_assert_double_eq(w[0], -3.25);
}
END_TEST

START_TEST(adam_follows_the_published_algorithm) {
  const size_t n = 301;
  Adam adam(n);
  Values w(n), g(n), expected(n), m(n), v(n);
  for (int t = 1; t <= 30; ++t) {
    fill_noise(g.data() + 1, n - 1, 1e-5);
    adam.step(w, g, 0.01);
    for (size_t i = 0; i < n; ++i) {
      m[i] = 0.9 * m[i] + 0.1 * g[i];
      v[i] = 0.999 * v[i] + 0.001 * g[i] * g[i];
      expected[i] -= 0.01 * m[i] / (1 - std::pow(0.9, t)) / (std::sqrt(v[i] / (1 - std::pow(0.999, t))) + 1e-8);
    }
  }
  check_close(w, expected);
  ck_assert_double_eq(w[0], 0);
}
END_TEST

START_TEST(penalties_match_hand_worked_values) {
  const Values w{0, 0.5, -1, 2};
  const Penalty elimination = Penalty::elimination(0.1, 1), decay = Penalty::decay(0.1);
  check_close({elimination.value(w), decay.value(w)}, {0.15, 0.525});
  check_close(gradient_of(elimination, w), {0, 0.064, -0.05, 0.016});
  check_close(gradient_of(decay, w), {0, 0.1, -0.2, 0.4});
  Values diagonal(4, 1);
  elimination.add_curvature(diagonal, w);
  decay.add_curvature(diagonal, w);
  check_close(diagonal, {1.4, 1.328, 1.25, 1.208});
}
END_TEST

START_TEST(elimination_gradient_belongs_to_its_value) {
  for (const double scale : {1e-4, 0.05, 1e3}) {
    const Penalty penalty = Penalty::elimination(0.7, scale);
    Values w(37);
    fill_noise(w.data(), w.size(), 3 * scale);
    const Values gradient = gradient_of(penalty, w);
    for (size_t i = 0; i < w.size(); ++i) {
      Values above(w), below(w);
      above[i] += 1e-5 * scale;
      below[i] -= 1e-5 * scale;
      ck_assert_double_eq_tol(gradient[i] * scale, (penalty.value(above) - penalty.value(below)) / 2e-5, 1e-8);
    }
  }
}
END_TEST

START_TEST(elimination_is_right_at_every_magnitude) {
  for (const double scale : {1e-300, 1e-160, 1.0, 1e160, 1e308}) {
    for (const double w : {0.0, 1e-300, -1e-160, 1.0, -1e160, 1e308}) {
      const Penalty penalty = Penalty::elimination(1, scale);
      const double h = std::hypot(w, scale), a = w / h, b = scale / h, slope = 2 * a * (b / h) * b;
      ck_assert_double_le(std::abs(penalty.value(Values{w}) - a * a), 1e-14 * a * a + 1e-307);
      ck_assert_double_le(std::abs(gradient_of(penalty, {w})[0] - slope), 1e-14 * std::abs(slope) + 1e-307);
    }
  }
  const Penalty penalty = Penalty::elimination(1, 1);
  check_close({penalty.value(Values{-INFINITY}), gradient_of(penalty, {INFINITY})[0]}, {1, 0});
  ck_assert_double_nan(penalty.value(Values{NAN}));
  ck_assert_double_eq(Penalty::decay(0).value(Values{INFINITY}), 0);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, momentum_keeps_a_share_of_the_velocity_and_comes_to_rest);
  tcase_add_test(tests, rprop_grows_shrinks_and_takes_back);
  tcase_add_test(tests, adam_follows_the_published_algorithm);
  tcase_add_test(tests, penalties_match_hand_worked_values);
  tcase_add_test(tests, elimination_gradient_belongs_to_its_value);
  tcase_add_test(tests, elimination_is_right_at_every_magnitude);
}
