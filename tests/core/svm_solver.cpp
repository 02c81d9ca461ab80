// The support vector solver, judged by the optimality conditions as a plain loop computes them.
#include "lib/svm/solver.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace nodal;
using namespace nodal::svm;

namespace {

double laplace(double *u, double *v, double width, int dim) {
  double distance = 0;
  for (int i = 0; i < dim; i++) distance += std::abs(u[i] - v[i]);
  return std::exp(-distance / width);
}

constexpr Kernel kernels[] = {{KernelKind::linear},  {KernelKind::gauss, 0.9},   {KernelKind::poly, 2},
                              {KernelKind::tanh, 1}, {KernelKind::coulomb, 0.7}, {KernelKind::custom, 8, laplace}};
constexpr Kernel gauss = kernels[1];

// A noisy curved surface, or its sign. Every tenth point repeats the inputs of the one before.
struct Sample : Problem {
  Sample(const Kernel &chosen, size_t size, size_t dim, bool regress) : x(size * dim), y(size) {
    fill_noise(x.data(), x.size(), 1);
    for (size_t i = 0; i < size; i++) {
      if (i % 10 == 9) std::copy_n(&x[(i - 1) * dim], dim, &x[i * dim]);
      const double value = std::sin(2 * x[i * dim]) + x[i * dim + dim - 1] / 2 + 0.3 * noise();
      y[i] = regress ? value : value > 0 ? 1 : -1;
    }
    kernel = chosen;
    points = ConstMatrix(x.data(), size, dim);
    targets = y;
    regression = regress;
    tube = regress ? 0.2 : 0;
    cache_size = size * size;
  }
  std::vector<double> x, y;
};

// Returns whether points were set aside at the end of some epoch.
bool solve(Solver &solver, double tolerance) {
  bool shrank = false;
  while (solver.run_epoch(tolerance) > 0) shrank |= solver.has_points_aside();
  ck_assert(solver.stop() == Stop::solved);
  return shrank;
}

void check_optimal(const Problem &problem, const Solver &solver, double tolerance) {
  const ConstVector beta = solver.multipliers(), y = problem.targets;
  const double tube = problem.tube;
  std::vector<double> outputs(y.size()), expected(y.size());
  double objective = 0, violation = 0;
  for (size_t i = 0; i < y.size(); i++) {
    double sum = 0;
    for (size_t j = 0; j < y.size(); j++)
      sum += beta[j] * problem.kernel(&problem.points(i, 0), &problem.points(j, 0), problem.points.cols);
    objective += beta[i] * (sum / 2 - y[i]) + tube * std::abs(beta[i]);
    expected[i] = sum - solver.bias();

    const double low = problem.regression || y[i] < 0 ? -problem.cost : 0;
    const double high = problem.regression || y[i] > 0 ? problem.cost : 0;
    ck_assert(low <= beta[i] && beta[i] <= high);
    if (beta[i] < high) violation = std::max(violation, y[i] - expected[i] - (beta[i] >= 0 ? tube : -tube));
    if (beta[i] > low) violation = std::max(violation, expected[i] - y[i] + (beta[i] > 0 ? tube : -tube));
  }
  ck_assert_double_le(violation, tolerance);
  ck_assert_double_le(objective, 0);
  ck_assert_double_eq_tol(std::accumulate(beta.begin(), beta.end(), 0.0), 0, 1e-10);
  ck_assert_double_eq_tol(solver.objective(), objective, 1e-9 * (1 - objective));
  ck_assert_double_eq_tol(solver.recompute_objective(), objective, 1e-9 * (1 - objective));
  solver.get_outputs(outputs, solver.bias());
  ck_assert_double_lt(relative_error(outputs.data(), expected.data(), y.size()), 1e-9);
}

} // namespace

START_TEST(every_kernel_reaches_the_optimum) {
  seed_noise(_i);
  for (const size_t size : {2, 7, 33, 130, 301}) {
    Sample sample(kernels[_i / 2], size, 1 + noise_below(11), _i % 2);
    sample.cost = std::pow(10, noise());
    Solver solver(sample);
    solve(solver, 1e-5);
    check_optimal(sample, solver, 1e-5);
  }
}
END_TEST

START_TEST(points_set_aside_meet_the_conditions_too) {
  seed_noise(_i);
  Sample sample(kernels[_i < 2 ? 1 : 5], 900, 3, _i % 2);
  sample.cost = 300;
  Solver solver(sample);
  ck_assert(solve(solver, 1e-4));
  check_optimal(sample, solver, 1e-4);
}
END_TEST

START_TEST(the_size_of_the_cache_changes_only_the_effort) {
  Sample sample(gauss, 400, 3, _i);
  sample.cost = 30;
  Solver roomy(sample);
  ck_assert(solve(roomy, 1e-4));
  for (const size_t values : {0, 1300, 9000}) {
    sample.cache_size = values;
    Solver cramped(sample);
    solve(cramped, 1e-4);
    ck_assert(std::equal(roomy.multipliers().begin(), roomy.multipliers().end(), cramped.multipliers().begin()));
    ck_assert_uint_gt(cramped.effort().cached, roomy.effort().cached);
  }
}
END_TEST

START_TEST(a_solved_problem_can_be_solved_more_exactly) {
  const Sample sample(gauss, 300, 2, _i);
  Solver solver(sample);
  solve(solver, 0.1);
  solve(solver, 1e-8);
  check_optimal(sample, solver, 1e-8);
}
END_TEST

START_TEST(the_cache_evicts_the_least_recently_used_row) {
  RowCache cache(8, 24);
  for (const size_t point : {0, 1, 2}) ck_assert(!cache.lookup(point).found);
  ck_assert(cache.lookup(0).found && !cache.lookup(3).found);
  ck_assert(cache.lookup(0).found && cache.lookup(2).found && !cache.lookup(1).found);
}
END_TEST

// Small whole numbers make every sum exact and many candidates equal.
START_TEST(scans_match_a_plain_loop) {
  for (size_t size = 1; size < 70; size++) {
    std::vector<double> gradient(size), rise(size), fall(size), a(size), b(size), diagonal(size, 2);
    std::vector<double> sums(size), rises(size), falls(size), gains(size);
    for (size_t p = 0; p < size; p++) {
      for (double *value : {&gradient[p], &a[p], &b[p]}) *value = std::round(2 * noise());
      rise[p] = p > 0 && noise() > 0 ? INFINITY : 1;
      fall[p] = noise() > 0 ? -INFINITY : -1;
      sums[p] = gradient[p] + 2 * a[p] - b[p];
      rises[p] = sums[p] + rise[p];
      falls[p] = sums[p] + fall[p];
    }
    const size_t i = std::min_element(rises.begin(), rises.end()) - rises.begin();
    for (size_t p = 0; p < size; p++)
      gains[p] = std::pow(std::max(falls[p] - rises[i], 0.0), 2) / std::max(4 - 2 * a[p], 1e-9);

    const Slopes slopes{gradient, rise.data(), fall.data()};
    const Extremes updated = add_rows_and_find_extremes(slopes, 2, a.data(), -1, b.data());
    ck_assert(gradient == sums);
    for (const Extremes &found : {updated, find_extremes(slopes)}) {
      ck_assert(found.lowest_rise_at == i && found.lowest_rise == rises[i]);
      ck_assert(found.highest_fall == *std::max_element(falls.begin(), falls.end()));
    }
    ck_assert_uint_eq(best_partner(slopes, i, a.data(), diagonal.data()),
                      std::max_element(gains.begin(), gains.end()) - gains.begin());
  }
}
END_TEST

// Wide enough for several strips, and for threads.
START_TEST(blocks_and_sums_match_single_values) {
  const Sample sample(kernels[_i], 4500, 130, false);
  const size_t size = sample.y.size(), dim = sample.points.cols;
  std::vector<size_t> reversed(size);
  std::iota(reversed.rbegin(), reversed.rend(), size_t{0});
  Kernel kernel = sample.kernel;
  if (kernel.kind == KernelKind::gauss) kernel.aux = 9;
  KernelMatrix matrix(kernel, sample.points);
  matrix.reorder(reversed);

  std::vector<Term> terms(19);
  for (Term &term : terms) term = {noise_below(size), noise()};
  std::vector<double> row(size), sums(size), expected_row(size), expected_sums(size);
  std::vector<const double *> points;
  for (size_t p = 0; p < size; p++) {
    points.push_back(&sample.points(reversed[p], 0));
    expected_row[p] = kernel(&sample.points(5, 0), points[p], dim);
    for (const Term &term : terms)
      expected_sums[p] += term.weight * kernel(&sample.points(term.point, 0), points[p], dim);
  }
  matrix.row(5, row);
  matrix.add_rows(terms, 3, std::span(sums).subspan(3));
  ck_assert_double_lt(relative_error(row.data(), expected_row.data(), size), 1e-13);
  ck_assert_double_lt(relative_error(&sums[3], &expected_sums[3], size - 3), 1e-13);

  const double output = std::inner_product(expected_row.begin(), expected_row.end(), sample.y.begin(), 0.0);
  const double scattered = kernel.expansion(points, sample.y.data(), nullptr, sample.points.row(5));
  std::reverse(points.begin(), points.end());
  const std::vector<double> halves(size, 0.5), signs(sample.y.rbegin(), sample.y.rend());
  const double in_order = 2 * kernel.expansion(points, halves.data(), signs.data(), sample.points.row(5));
  ck_assert_double_lt(relative_error(&scattered, &output, 1), 1e-11);
  ck_assert_double_lt(relative_error(&in_order, &output, 1), 1e-11);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, every_kernel_reaches_the_optimum, 0, 2 * std::size(kernels));
  tcase_add_loop_test(tests, points_set_aside_meet_the_conditions_too, 0, 4);
  tcase_add_loop_test(tests, the_size_of_the_cache_changes_only_the_effort, 0, 2);
  tcase_add_loop_test(tests, a_solved_problem_can_be_solved_more_exactly, 0, 2);
  tcase_add_test(tests, the_cache_evicts_the_least_recently_used_row);
  tcase_add_test(tests, scans_match_a_plain_loop);
  tcase_add_loop_test(tests, blocks_and_sums_match_single_values, 0, std::size(kernels));
}
