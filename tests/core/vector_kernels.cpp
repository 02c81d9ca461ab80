// The vector kernels against plain loops and the C library. Runs once for each instruction set.
#include "lib/linalg/elementwise.h"
#include "lib/linalg/functions.h"
#include "lib/linalg/losses.h"
#include "lib/linalg/product.h"
#include "lib/linalg/simd.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <numbers>
#include <vector>

using namespace nodal;

namespace {

// Random values, with gaps between the rows that must stay as they are.
struct Sample {
  std::vector<double> values;
  size_t rows, cols, stride;

  Sample(size_t rows, size_t cols) : rows(rows), cols(cols), stride(cols + noise_below(2) * noise_below(4)) {
    values.resize(rows * stride);
    fill_noise(values.data(), values.size(), 1);
  }
  Matrix view() { return {values.data(), rows, cols, stride}; }
  double &operator()(size_t i, size_t j) { return values[(rows == 1 ? 0 : i) * stride + (cols == 1 ? 0 : j)]; }
  void clear() {
    for (size_t i = 0; i < rows; i++) std::fill_n(values.data() + i * stride, cols, 0.0);
  }
};

void assert_close(const Sample &actual, const Sample &expected) {
  ck_assert_double_lt(relative_error(actual.values.data(), expected.values.data(), actual.values.size()), 1e-13);
}

size_t awkward_size() {
  constexpr size_t sizes[] = {0, 1, 1, 1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 25, 31, 33, 40, 41, 49, 67, 131};
  return sizes[noise_below(std::size(sizes))];
}

enum Form { plain, with_bias, left_transposed, right_transposed, distance, form_count };

void check_product(Form form, size_t m, size_t n, size_t depth) {
  Sample a = form == left_transposed ? Sample(depth, m) : Sample(m, depth);
  Sample b = form == right_transposed ? Sample(n, depth) : Sample(depth, n);
  Sample c(m, n), expected = c, bias(1, m);
  const Write write = form != distance && noise() < 0 ? Write::add : Write::replace;

  if (write == Write::replace) expected.clear();
  for (size_t i = 0; i < m; i++)
    for (size_t j = 0; j < n; j++) {
      double sum = form == with_bias ? bias(0, i) : 0;
      for (size_t k = 0; k < depth; k++) {
        const double left = form == left_transposed ? a(k, i) : a(i, k);
        const double right = form == right_transposed ? b(j, k) : b(k, j);
        sum += form == distance ? (left - right) * (left - right) : left * right;
      }
      expected(i, j) += sum;
    }

  if (form == distance)
    squared_distances(c.view(), a.view(), b.view());
  else if (form == left_transposed)
    multiply(c.view(), transposed(a.view()), b.view(), write);
  else if (form == right_transposed)
    multiply(c.view(), a.view(), transposed(b.view()), write);
  else
    multiply(c.view(), a.view(), b.view(), write, form == with_bias ? bias.values.data() : nullptr);
  assert_close(c, expected);
}

START_TEST(products_match_a_plain_loop) {
  for (int trial = 0; trial < 400; trial++) {
    const size_t m = awkward_size(), n = awkward_size();
    check_product(static_cast<Form>(_i), m, n, awkward_size());
  }
}
END_TEST

START_TEST(products_large_enough_for_blas_match_a_plain_loop) { check_product(static_cast<Form>(_i), 67, 65, 4099); }
END_TEST

START_TEST(gram_matrix_matches_a_plain_loop) {
  constexpr size_t shapes[][2] = {{1, 1}, {5, 1}, {33, 9}, {100, 67}, {70, 4099}};
  const auto [size, depth] = shapes[_i];
  Sample a(size, depth), c(size, size), expected = c;
  add_gram(c.view(), a.view());
  for (size_t i = 0; i < size; i++) {
    for (size_t j = 0; j <= i; j++)
      for (size_t k = 0; k < depth; k++) expected(i, j) += a(i, k) * a(j, k);
    for (size_t j = i + 1; j < size; j++) expected(i, j) = c(i, j);
  }
  assert_close(c, expected);
}
END_TEST

START_TEST(element_products_broadcast_and_sum) {
  for (int trial = 0; trial < 3000; trial++) {
    size_t rows = awkward_size(), cols = awkward_size();
    const auto operand = [&] {
      const size_t own_rows = noise() < -0.3 ? 1 : rows;
      return Sample(own_rows, noise() < -0.3 ? 1 : cols);
    };
    Sample a = operand(), b = operand(), c = operand(), expected = c;
    if (a.rows == 1 && b.rows == 1) rows = c.rows;
    if (a.cols == 1 && b.cols == 1) cols = c.cols;
    const Write write = noise() < 0 ? Write::add : Write::replace;
    if (write == Write::replace) expected.clear();
    for (size_t i = 0; i < rows; i++)
      for (size_t j = 0; j < cols; j++) expected(i, j) += 0.3 * a(i, j) * b(i, j);
    multiply_elements(c.view(), 0.3, a.view(), b.view(), write);
    assert_close(c, expected);
  }
}
END_TEST

START_TEST(transposing_moves_every_value_and_notices_bad_ones) {
  for (int trial = 0; trial < 500; trial++) {
    const size_t rows = awkward_size(), cols = awkward_size();
    Sample a(rows, cols), c(cols, rows), expected = c;
    for (size_t i = 0; i < rows; i++)
      for (size_t j = 0; j < cols; j++) expected(j, i) = a(i, j);
    ck_assert(transpose(c.view(), a.view(), 1.5));
    ck_assert(c.values == expected.values);
    if (rows * cols == 0) continue;
    const size_t row = noise_below(rows);
    a(row, noise_below(cols)) = trial % 2 ? NAN : -1.5;
    ck_assert(!transpose(c.view(), a.view(), 1.5));
  }
}
END_TEST

struct Reference {
  Function function;
  double (*exact)(double);
};

constexpr Reference references[] = {
    {Function::identity, [](double x) { return x; }},
    {Function::tanh, [](double x) { return std::tanh(x); }},
    {Function::logistic, [](double x) { return 1 / (1 + std::exp(-x)); }},
    {Function::clipped_logistic,
     [](double x) { return x > 1000    ? 1 - 1e-8
                           : x < -1000 ? 1e-8
                                       : 1 / (1 + std::exp(-x)); }},
    {Function::gauss, [](double x) { return std::exp(-x * x); }},
    {Function::exp, [](double x) { return std::exp(x); }},
    {Function::exp_minus, [](double x) { return std::exp(-x); }},
    {Function::sin, [](double x) { return std::sin(x); }},
    {Function::cos, [](double x) { return std::cos(x); }},
    {Function::relu, [](double x) { return x < 0 ? 0 : x; }},
    {Function::log, [](double x) { return std::log(x); }},
    {Function::sqrt, [](double x) { return std::sqrt(x); }},
    {Function::reciprocal, [](double x) { return 1 / x; }},
};

double units_in_last_place(double actual, double exact) {
  if (actual == exact || (std::isnan(actual) && std::isnan(exact))) return 0;
  const double error = std::abs(actual - exact) / (std::nextafter(std::abs(exact), INFINITY) - std::abs(exact));
  return std::isnan(error) ? INFINITY : error;
}

START_TEST(functions_are_accurate_everywhere) {
  std::vector<double> x = {NAN,    INFINITY, 0,     1e300, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 709.78,
                           709.79, 745,      745.2, 1000,  1001,    39001,   1e10};
  for (int k = 1; k < 25000; k++) x.push_back(k * std::numbers::pi / 2); // where sine and cosine cancel
  for (const double scale : {1e-3, 0.5, 4.0, 25.0, 760.0, 5e4})
    for (int i = 0; i < 20000; i++) x.push_back(scale * noise());
  for (int i = 0; i < 20000; i++) x.push_back(std::exp(700 * noise()));
  for (size_t i = 0, count = x.size(); i < count; i++) x.push_back(-x[i]);

  std::vector<double> y(x.size());
  apply(references[_i].function, as_row(y), as_row(x));
  size_t worst = 0;
  const auto error = [&](size_t i) { return units_in_last_place(y[i], references[_i].exact(x[i])); };
  for (size_t i = 0; i < x.size(); i++) worst = error(i) > error(worst) ? i : worst;
  ck_assert_msg(error(worst) <= 4, "%g units in the last place at %.17g", error(worst), x[worst]);
}
END_TEST

START_TEST(function_derivatives_match_differences) {
  const auto [function, exact] = references[_i];
  for (const double x : {0.3, 0.9, 2.1}) {
    const double y = exact(x), factor = 3, h = 1e-4;
    double slope = 0, bend = 0;
    times_slope(function, {&slope, 1, 1}, {&x, 1, 1}, {&y, 1, 1}, {&factor, 1, 1});
    times_bend(function, {&bend, 1, 1}, {&x, 1, 1}, {&y, 1, 1}, {&factor, 1, 1});
    ck_assert_double_eq_tol(slope, factor * (exact(x + h) - exact(x - h)) / (2 * h), 1e-5);
    ck_assert_double_eq_tol(bend, factor * (exact(x + h) - 2 * y + exact(x - h)) / (h * h), 1e-4);
  }
}
END_TEST

double plain_loss(ErrorFunction function, double y, double t) {
  const double r = y - t;
  switch (function) {
  case ErrorFunction::quadratic: return r * r / 2;
  case ErrorFunction::log_cosh: return std::log(std::cosh(r));
  case ErrorFunction::huber: return std::abs(r) < 1 ? r * r / 2 : std::abs(r) - 0.5;
  case ErrorFunction::symmetric_cross_entropy:
    return plain_loss(ErrorFunction::cross_entropy, (y + 1) / 2, (t + 1) / 2);
  case ErrorFunction::relative_quadratic: return r * r / (2 * t * t);
  default: return -t * std::log(y) - (1 - t) * std::log(1 - y);
  }
}

START_TEST(losses_match_a_plain_loop_and_differences) {
  const auto function = static_cast<ErrorFunction>(_i);
  const double reach = function == ErrorFunction::log_cosh || function == ErrorFunction::huber ? 2 : 0.3, h = 1e-4;
  for (int trial = 0; trial < 30; trial++) {
    const size_t rows = 1 + noise_below(11), cols = trial % 2 ? 1 : 1 + noise_below(20);
    Sample y(rows, cols), t(rows, cols), weights(1, cols), slope(rows, cols), bend(rows, cols);
    for (double &value : y.values) value = 0.5 + reach * value;
    for (double &value : t.values) value = value > 0.8 ? NAN : 0.5 + reach * value;
    for (double &value : weights.values) value += 1;
    const LossSums sums = sum_losses(function, true, {y.view(), t.view(), weights.view(), slope.view(), bend.view()});

    LossSums expected;
    for (size_t k = 0; k < rows; k++)
      for (size_t p = 0; p < cols; p++) {
        const double weight = weights(0, p), miss = y(k, p) - t(k, p);
        const auto at = [&](double step) {
          return std::isnan(miss) ? 0 : weight * plain_loss(function, y(k, p) + step, t(k, p));
        };
        if (!std::isnan(miss)) expected += {at(0), weight * miss * miss, weight};
        ck_assert_double_eq_tol(slope(k, p), (at(h) - at(-h)) / (2 * h), 1e-5);
        ck_assert_double_eq_tol(bend(k, p), (at(h) - 2 * at(0) + at(-h)) / (h * h), 1e-4);
      }
    ck_assert_double_eq_tol(sums.error, expected.error, 1e-11);
    ck_assert_double_eq_tol(sums.squares, expected.squares, 1e-11);
    ck_assert_double_eq_tol(sums.pairs, expected.pairs, 1e-11);
  }
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
  const char *wanted = std::getenv("NODAL_SIMD");
  if (wanted && std::strcmp(wanted, simd_target_name()) != 0) std::_Exit(77); // not on this processor
  tcase_add_loop_test(tests, products_match_a_plain_loop, 0, form_count);
  tcase_add_loop_test(tests, products_large_enough_for_blas_match_a_plain_loop, with_bias, distance);
  tcase_add_loop_test(tests, gram_matrix_matches_a_plain_loop, 0, 5);
  tcase_add_test(tests, element_products_broadcast_and_sum);
  tcase_add_test(tests, transposing_moves_every_value_and_notices_bad_ones);
  tcase_add_loop_test(tests, functions_are_accurate_everywhere, 0, std::size(references));
  tcase_add_loop_test(tests, function_derivatives_match_differences, 0, std::size(references));
  tcase_add_loop_test(tests, losses_match_a_plain_loop_and_differences, 0,
                      static_cast<int>(ErrorFunction::relative_quadratic) + 1);
}
