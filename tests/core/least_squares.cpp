// The least-squares accumulator, against one SVD of the whole matrix for each target.
#include "lib/linalg/least_squares.h"
#include "lib/linalg/decompositions.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <cmath>

using namespace nodal;

namespace {

struct Problem {
  size_t unknowns, targets, rows;
  std::vector<double> values, weights;

  Problem(size_t unknowns, size_t targets, size_t rows)
      : unknowns(unknowns), targets(targets), rows(rows), values((unknowns + targets) * rows) {
    fill_noise(values.data(), values.size(), 2); // a root mean square near 1, so only some columns are scaled
  }
  double &at(size_t column, size_t row) { return values[column * rows + row]; }

  // Feeds the rows in pieces of random size to several accumulators, and merges those.
  std::vector<double> solve(size_t accumulators, double copies_of_first = 1) const {
    std::vector<LeastSquares> parts;
    parts.reserve(accumulators);
    for (size_t i = 0; i < accumulators; i++) parts.emplace_back(unknowns, targets);
    const ConstMatrix all(values.data(), unknowns + targets, rows);
    for (size_t first = 0, count = 0; first < rows; first += count) {
      count = 1 + noise_below(std::min<size_t>(rows - first, 200));
      const ConstMatrix piece = all.col_block(first, count);
      const ConstMatrix stack[] = {piece.row_block(0, unknowns), piece.row_block(unknowns, targets)};
      parts[noise_below(accumulators)].add(stack,
                                           weights.empty() ? ConstVector() : ConstVector(&weights[first], count));
    }
    for (size_t i = 1; i < accumulators; i++) parts[0].merge(parts[i]);
    std::vector<double> x(targets * unknowns, NAN), copies(unknowns, 1);
    copies[0] = copies_of_first;
    parts[0].solve(Matrix(x.data(), targets, unknowns), copies);
    return x;
  }

  std::vector<double> solve_directly() {
    std::vector<double> x(targets * unknowns), scales(unknowns);
    for (size_t k = 0; k < targets; k++) {
      std::vector<double> a, b;
      double total = 0;
      for (size_t p = 0; p < rows; p++) {
        const double weight = weights.empty() ? 1 : weights[p];
        bool usable = weight > 0 && std::isfinite(at(unknowns + k, p));
        for (size_t j = 0; j < unknowns; j++) usable &= std::isfinite(at(j, p));
        if (!usable) continue;
        for (size_t j = 0; j < unknowns; j++) a.push_back(std::sqrt(weight) * at(j, p));
        b.push_back(std::sqrt(weight) * at(unknowns + k, p));
        total += weight;
      }
      if (b.empty()) continue;
      std::fill(scales.begin(), scales.end(), 0);
      for (size_t i = 0; i < a.size(); i++) scales[i % unknowns] += a[i] * a[i] / total;
      for (double &scale : scales) scale = std::max(1.0, std::sqrt(scale));
      for (size_t i = 0; i < a.size(); i++) a[i] /= scales[i % unknowns];
      const Matrix solution(&x[k * unknowns], 1, unknowns);
      solve_least_norm(solution, ConstMatrix(a.data(), b.size(), unknowns), as_row(b), 1e-12);
      for (size_t j = 0; j < unknowns; j++) solution(0, j) /= scales[j];
    }
    return x;
  }

  double error(size_t accumulators) {
    return relative_error(solve(accumulators).data(), solve_directly().data(), targets * unknowns);
  }
};

constexpr size_t widths[] = {1, 3, 8, 13, 31, 70, 150}, heights[] = {0, 1, 5, 128, 135, 700};

START_TEST(every_shape_is_solved) {
  for (const size_t rows : heights) {
    Problem problem(widths[_i], 1 + noise_below(12), rows);
    ck_assert_double_lt(problem.error(1 + noise_below(3)), 1e-11);
  }
}
END_TEST

START_TEST(gaps_weights_and_dependent_columns_follow_the_definition) {
  seed_noise(_i);
  Problem problem(3 + noise_below(20), 1 + noise_below(6), 20 + noise_below(900));
  for (size_t p = 0; p < problem.rows; p++) {
    if (_i & 1) problem.weights.push_back(std::max(0.0, noise() * 0.6 + 0.4));
    if (_i & 2) problem.at(2, p) = 30 * problem.at(0, p) - problem.at(1, p);
    if (noise() > 0.95) problem.at(noise_below(problem.unknowns), p) = p % 2 ? INFINITY : NAN;
    const bool shared_gap = noise() > 0.5;
    for (size_t k = 0; k < problem.targets; k++) {
      const bool late_gap = p > problem.rows / 2 && noise() > 0.9;
      if ((k % 2 && shared_gap) || (k > 1 && late_gap) || k == 4) problem.at(problem.unknowns + k, p) = NAN;
    }
  }
  ck_assert_double_lt(problem.error(1 + _i % 3), 1e-11);
}
END_TEST

START_TEST(copies_stand_for_repeated_columns) {
  Problem once(4, 1, _i ? 2 : 50), thrice(6, 1, once.rows);
  for (size_t j = 0; j < 7; j++)
    for (size_t p = 0; p < once.rows; p++) thrice.at(j, p) = once.at(j < 2 ? 0 : j - 2, p);
  ck_assert_double_lt(relative_error(once.solve(1, 3).data(), thrice.solve_directly().data() + 2, 4), 1e-13);
}
END_TEST

START_TEST(values_whose_squares_overflow_lose_nothing) {
  seed_noise(_i);
  Problem problem(5, 2, 900);
  for (size_t p = 0; p < problem.rows; p++) problem.at(1, p) *= p < 600 ? 1e-200 : 1;
  std::vector<double> expected = problem.solve_directly();
  for (size_t p = 0; p < problem.rows; p++) problem.at(1, p) *= 1e300, problem.at(6, p) *= 1e305;
  std::vector<double> x = problem.solve(1 + _i);
  for (size_t j = 0; j < 5; j++) x[5 + j] /= 1e305;
  x[1] *= 1e300, x[6] *= 1e300;
  ck_assert_double_lt(relative_error(x.data(), expected.data(), 10), 1e-14);
}
END_TEST

START_TEST(columns_whose_squares_underflow_get_no_weight) {
  Problem problem(12, 1, 300);
  for (size_t j = 0; j < 8; j++)
    for (size_t p = 0; p < problem.rows; p++) problem.at(j, p) *= std::pow(10.0, -130.0 - 5.0 * j);
  ck_assert_double_lt(problem.error(2), 1e-14);
}
END_TEST

// Their triangle would take 20 GB.
START_TEST(a_few_rows_of_many_unknowns_stay_small) {
  Problem problem(50000, 1, 3);
  ck_assert_double_lt(problem.error(2), 1e-14);
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, every_shape_is_solved, 0, std::size(widths));
  tcase_add_loop_test(tests, gaps_weights_and_dependent_columns_follow_the_definition, 0, 36);
  tcase_add_loop_test(tests, copies_stand_for_repeated_columns, 0, 2);
  tcase_add_loop_test(tests, values_whose_squares_overflow_lose_nothing, 0, 4);
  tcase_add_test(tests, columns_whose_squares_underflow_get_no_weight);
  tcase_add_test(tests, a_few_rows_of_many_unknowns_stay_small);
}
