// Search directions, against hand-worked numbers and the textbook's matrix formulas.
#include "lib/train/directions.h"
#include "tests/support/suite.h"

#include <initializer_list>
#include <iterator>
#include <memory>
#include <vector>

using namespace nodal;

namespace {

using Values = std::vector<double>;

double plain_dot(ConstVector a, ConstVector b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

Values minus(const Values &a, const Values &b) {
  Values difference(a);
  for (size_t i = 0; i < a.size(); ++i) difference[i] -= b[i];
  return difference;
}

struct PlainMatrix {
  std::vector<Values> rows;

  explicit PlainMatrix(size_t n, double diagonal = 1) : rows(n, Values(n)) {
    for (size_t i = 0; i < n; ++i) rows[i][i] = diagonal;
  }
  Values times(const Values &x, double scale = 1) const {
    Values product(x.size());
    for (size_t i = 0; i < x.size(); ++i) product[i] = scale * plain_dot(rows[i], x);
    return product;
  }
  // DFP, plus the term that makes it BFGS.
  void update(const Values &s, const Values &y, QuasiNewtonFormula formula) {
    const Values q = times(y);
    const double sy = plain_dot(s, y), qy = plain_dot(q, y);
    for (size_t i = 0; i < s.size(); ++i) {
      for (size_t j = 0; j < s.size(); ++j) {
        rows[i][j] += s[i] * s[j] / sy - q[i] * q[j] / qy;
        if (formula == QuasiNewtonFormula::bfgs) rows[i][j] += qy * (s[i] / sy - q[i] / qy) * (s[j] / sy - q[j] / qy);
      }
    }
  }
};

// A random point of a convex function, so that s·y > 0 between any two.
struct Point {
  Values w, g;
  explicit Point(size_t n) : w(n), g(n) {
    fill_noise(w.data(), n, 1);
    for (size_t i = 0; i < n; ++i) g[i] = (1 + i % 5) * w[i] + w[i] * w[i] * w[i];
  }
};

void check_direction(const Values &d, double slope, const Values &expected, const Values &g) {
  ck_assert_double_lt(relative_error(d.data(), expected.data(), d.size()), 1e-10);
  ck_assert_double_eq_tol(slope, plain_dot(g, expected), 1e-9);
}

std::unique_ptr<Directions> method(int number, size_t n) {
  switch (number) {
  case 0: return std::make_unique<ConjugateGradient>(n, ConjugateGradient::Formula::polak_ribiere);
  case 1: return std::make_unique<ConjugateGradient>(n, ConjugateGradient::Formula::fletcher_reeves);
  case 2: return std::make_unique<QuasiNewton>(n, QuasiNewtonFormula::bfgs);
  case 3: return std::make_unique<QuasiNewton>(n, QuasiNewtonFormula::dfp);
  default: return std::make_unique<LimitedMemoryBfgs>(n, 3);
  }
}

const size_t sizes[] = {1, 7, 67, 531};

} // namespace

START_TEST(betas_match_hand_worked_values) {
  const Values g{1, 2}, old_g{3, -1}, old_d{-2, 4}, zero{0, 0};
  ck_assert_double_eq(fletcher_reeves(g, old_g), 0.5);
  ck_assert_double_eq(polak_ribiere(g, old_g), 0.4);
  ck_assert_double_eq(hestenes_stiefel(g, old_g, old_d), 0.25);
  ck_assert(fletcher_reeves(g, zero) == 0 && polak_ribiere(g, zero) == 0 && hestenes_stiefel(g, g, old_d) == 0);
}
END_TEST

START_TEST(conjugate_directions_lead_downhill) {
  const Values g{1, 2};
  Values d{-2, 4};
  check_direction(d, conjugate_direction(d, g, 0.5), {-2, 0}, g);
  for (const double beta : {-10.0, double{NAN}, double{INFINITY}}) {
    check_direction(d, conjugate_direction(d, g, beta), {-1, -2}, g);
  }
}
END_TEST

START_TEST(dense_methods_match_the_textbook) {
  const size_t n = sizes[_i];
  for (const auto formula : {QuasiNewtonFormula::bfgs, QuasiNewtonFormula::dfp}) {
    PlainMatrix expected(n);
    QuasiNewton batched(n, formula);
    Buffer storage, scratch;
    const Matrix h = storage.matrix(n, n + 3).col_block(0, n);
    set_identity(h);
    Values d(n);
    Point last(n);
    batched.next(d, last.w, last.g);
    for (int epoch = 0; epoch < 36; ++epoch) {
      const Point point(n);
      const Values s = minus(point.w, last.w), y = minus(point.g, last.g);
      expected.update(s, y, formula);
      const Values wanted = expected.times(point.g, -1);
      check_direction(d, batched.next(d, point.w, point.g), wanted, point.g);
      check_direction(d, quasi_newton_direction(d, point.g, s, y, h, formula, scratch), wanted, point.g);
      last = point;
    }
    for (size_t i = 0; i < n; ++i) ck_assert_double_lt(relative_error(&h(i, 0), expected.rows[i].data(), n), 1e-10);
  }
}
END_TEST

START_TEST(methods_without_a_matrix_match_the_textbook) {
  const size_t n = sizes[_i], history = 3;
  LimitedMemoryBfgs limited(n, history);
  std::vector<Point> points{Point(n)};
  Values d(n);
  limited.next(d, points[0].w, points[0].g);
  for (size_t epoch = 1; epoch < 10; ++epoch) {
    const Point &point = points.emplace_back(n);
    const Values s = minus(point.w, points[epoch - 1].w), y = minus(point.g, points[epoch - 1].g);
    PlainMatrix memoryless(n), recent(n, plain_dot(s, y) / plain_dot(y, y));
    memoryless.update(s, y, QuasiNewtonFormula::bfgs);
    for (size_t k = epoch > history ? epoch - history : 0; k < epoch; ++k) {
      recent.update(minus(points[k + 1].w, points[k].w), minus(points[k + 1].g, points[k].g), QuasiNewtonFormula::bfgs);
    }
    check_direction(d, memoryless_bfgs_direction(d, point.g, s, y), memoryless.times(point.g, -1), point.g);
    check_direction(d, limited.next(d, point.w, point.g), recent.times(point.g, -1), point.g);
  }
}
END_TEST

START_TEST(negative_curvature_resets_the_matrix) {
  const Values g{1, 2}, s{1, 0}, y{-1, 0};
  Values d(2), h{2, 1, 1, 2};
  Buffer scratch;
  const double slope = quasi_newton_direction(d, g, s, y, Matrix(h.data(), 2, 2), QuasiNewtonFormula::bfgs, scratch);
  check_direction(d, slope, {-1, -2}, g);
  ck_assert(h == Values({1, 0, 0, 1}));
  check_direction(d, memoryless_bfgs_direction(d, g, s, y), {-1, -2}, g);
}
END_TEST

START_TEST(exact_searches_solve_a_quadratic_in_n_steps) {
  const Values bend{1, 2, 5, 9, 14, 20};
  const size_t n = bend.size();
  const auto directions = method(_i, n);
  Values w(n, 1), g(n), d(n);
  for (size_t epoch = 0; epoch < n; ++epoch) {
    double curvature = 0;
    for (size_t i = 0; i < n; ++i) g[i] = bend[i] * w[i];
    const double slope = directions->next(d, w, g);
    for (size_t i = 0; i < n; ++i) curvature += bend[i] * d[i] * d[i];
    for (size_t i = 0; i < n; ++i) w[i] -= slope / curvature * d[i];
  }
  ck_assert_double_lt(plain_dot(w, w), 1e-20);
}
END_TEST

START_TEST(methods_restart_on_request_and_recover_from_nan) {
  const size_t n = 70;
  const auto directions = method(_i, n);
  Values d(n);
  for (int epoch = 0; epoch < 20; ++epoch) {
    Point point(n);
    if (epoch == 7) directions->restart();
    if (epoch == 12) point.g[3] = NAN;
    const double slope = directions->next(d, point.w, point.g);
    if (epoch == 0 || epoch == 7) check_direction(d, slope, minus(Values(n), point.g), point.g);
    if (epoch != 12) ck_assert_double_lt(plain_dot(d, point.g), 0);
  }
  ck_assert_double_eq(method(_i, 0)->next({}, {}, {}), 0);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, betas_match_hand_worked_values);
  tcase_add_test(tests, conjugate_directions_lead_downhill);
  tcase_add_loop_test(tests, dense_methods_match_the_textbook, 0, std::size(sizes));
  tcase_add_loop_test(tests, methods_without_a_matrix_match_the_textbook, 0, std::size(sizes));
  tcase_add_test(tests, negative_curvature_resets_the_matrix);
  tcase_add_loop_test(tests, exact_searches_solve_a_quadratic_in_n_steps, 0, 5);
  tcase_add_loop_test(tests, methods_restart_on_request_and_recover_from_nan, 0, 5);
}
