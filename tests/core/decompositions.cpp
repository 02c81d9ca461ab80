// The decompositions, judged by the identities that define them.
#include "lib/linalg/decompositions.h"
#include "lib/base/error.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <cmath>
#include <vector>

using namespace nodal;

namespace {

struct Dense {
  size_t rows, cols;
  std::vector<double> values = std::vector<double>(rows * cols);

  double &operator()(size_t i, size_t j) { return values[i * cols + j]; }
  double operator()(size_t i, size_t j) const { return values[i * cols + j]; }
  Matrix view() { return {values.data(), rows, cols}; }
};

Dense operator*(const Dense &a, const Dense &b) {
  Dense c{a.rows, b.cols};
  for (size_t i = 0; i < a.rows; i++)
    for (size_t k = 0; k < a.cols; k++)
      for (size_t j = 0; j < b.cols; j++) c(i, j) += a(i, k) * b(k, j);
  return c;
}

Dense flipped(const Dense &a) {
  Dense t{a.cols, a.rows};
  for (size_t i = 0; i < a.rows; i++)
    for (size_t j = 0; j < a.cols; j++) t(j, i) = a(i, j);
  return t;
}

Dense diagonal(const std::vector<double> &values, size_t size) {
  Dense d{size, size};
  for (size_t i = 0; i < values.size(); i++) d(i, i) = values[i];
  return d;
}

Dense noisy(size_t rows, size_t cols) {
  Dense a{rows, cols};
  fill_noise(a.values.data(), a.values.size(), 1);
  return a;
}

// Indefinite, and of the given rank.
Dense symmetric(size_t n, size_t rank) {
  const Dense basis = noisy(n, rank);
  std::vector<double> signs(rank);
  for (size_t k = 0; k < rank; k++) signs[k] = k % 2 ? 1 : -1;
  return basis * diagonal(signs, rank) * flipped(basis);
}

double difference(const Dense &a, const Dense &b) {
  return relative_error(a.values.data(), b.values.data(), b.values.size());
}

constexpr size_t sizes[] = {1, 2, 7, 30, 67};

START_TEST(singular_decomposition_rebuilds_every_shape) {
  const size_t rows = sizes[_i / 5], cols = sizes[_i % 5], rank = std::min(rows, cols);
  Dense a = noisy(rows, (rank + 1) / 2) * noisy((rank + 1) / 2, cols), u = a, v{cols, cols};
  std::vector<double> values(cols, -1), without_v(cols, -1);
  singular_decomposition(u.view(), values, v.view(), u.view());
  ck_assert_double_lt(difference(u * diagonal(values, cols) * flipped(v), a), 1e-13);
  ck_assert_double_lt(difference(flipped(u) * u, diagonal(std::vector<double>(rank, 1), cols)), 1e-13);
  ck_assert_double_lt(difference(flipped(v) * v, diagonal(std::vector<double>(cols, 1), cols)), 1e-13);
  ck_assert(std::is_sorted(values.rbegin(), values.rend()) && values.back() >= 0);

  singular_decomposition(u.view(), without_v, {}, a.view());
  ck_assert_double_lt(relative_error(without_v.data(), values.data(), cols), 1e-13);
}
END_TEST

START_TEST(eigensystem_rebuilds_the_matrix_from_its_lower_triangle) {
  const size_t n = sizes[_i];
  const Dense a = symmetric(n, n);
  Dense vectors = a;
  for (size_t i = 0; i < n; i++)
    for (size_t j = i + 1; j < n; j++) vectors(i, j) = NAN;
  std::vector<double> values(n);
  symmetric_eigensystem(values, vectors.view(), vectors.view());
  ck_assert_double_lt(difference(flipped(vectors) * diagonal(values, n) * vectors, a), 1e-13);
  ck_assert(std::is_sorted(values.rbegin(), values.rend()));
}
END_TEST

START_TEST(pseudo_inverses_meet_the_penrose_conditions) {
  const size_t n = sizes[_i / 2], rank = (n + 1) / 2;
  const Dense a = _i % 2 ? symmetric(n, rank) : noisy(n, rank) * noisy(rank, n);
  Dense x = a;
  (_i % 2 ? pseudo_invert_symmetric : pseudo_invert)(x.view());
  ck_assert_double_lt(difference(a * x * a, a), 1e-12);
  ck_assert_double_lt(difference(x * a * x, x), 1e-12);
  ck_assert_double_lt(difference(flipped(a * x), a * x), 1e-12);
  ck_assert_double_lt(difference(flipped(x * a), x * a), 1e-12);
}
END_TEST

START_TEST(a_value_that_is_not_finite_makes_every_result_nan) {
  Dense a = symmetric(4, 4);
  a(2, 1) = a(1, 2) = _i ? INFINITY : NAN;
  Dense u = a, values{1, 4}, v{4, 4}, inverse = a, symmetric_inverse = a;
  singular_decomposition(u.view(), values.values, v.view(), u.view());
  pseudo_invert(inverse.view());
  pseudo_invert_symmetric(symmetric_inverse.view());
  for (const Dense &result : {u, values, v, inverse, symmetric_inverse})
    for (const double value : result.values) ck_assert_double_nan(value);
}
END_TEST

// No diagonal entry of Kahan's matrix is small, yet it is all but singular.
START_TEST(a_triangle_that_hides_its_small_singular_value_is_still_cut_off) {
  constexpr size_t n = 90;
  Dense a{n, n}, b = noisy(1, n), x{1, n}, expected{1, n};
  for (size_t i = 0; i < n; i++)
    for (size_t j = i; j < n; j++) a(i, j) = std::pow(std::sin(1.2), i) * (i == j ? 1 : -std::cos(1.2));
  solve_triangular_least_norm(x.view(), a.view(), b.view(), 1e-10);
  solve_least_norm(expected.view(), a.view(), b.view(), 1e-10);
  ck_assert_double_lt(difference(x, expected), 1e-12);
  for (const double value : x.values) ck_assert_double_lt(std::abs(value), 1e5); // 1e14 with no cut-off
}
END_TEST

START_TEST(sizes_past_32_bits_are_refused_untouched) {
  double value = 7;
  const Matrix huge(&value, 50000, 50000);
  try {
    singular_decomposition(huge, {&value, huge.cols}, {}, huge);
    ck_abort();
  } catch (const Error &error) {
    ck_assert(error.fault() == Fault::argument && value == 7);
  }
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, singular_decomposition_rebuilds_every_shape, 0, 25);
  tcase_add_loop_test(tests, eigensystem_rebuilds_the_matrix_from_its_lower_triangle, 0, 5);
  tcase_add_loop_test(tests, pseudo_inverses_meet_the_penrose_conditions, 0, 10);
  tcase_add_loop_test(tests, a_value_that_is_not_finite_makes_every_result_nan, 0, 2);
  tcase_add_test(tests, a_triangle_that_hides_its_small_singular_value_is_still_cut_off);
  tcase_add_test(tests, sizes_past_32_bits_are_refused_untouched);
}
