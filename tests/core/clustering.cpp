// k-means, principal components and densities, against their definitions written as plain loops.
#include "lib/data/kmeans.h"
#include "lib/data/points.h"
#include "lib/data/statistics.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

using namespace nodal;

namespace {

constexpr auto draw = [](size_t limit) { return noise_below(limit); };

std::vector<double> noisy(size_t count) {
  std::vector<double> values(count);
  fill_noise(values.data(), count, 1);
  return values;
}

double squared_distance(ConstVector a, ConstVector b) {
  double sum = 0;
  for (size_t c = 0; c < a.size(); c++) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum;
}

// Searches every centre for every point, and takes each mean afresh.
struct PlainKMeans {
  ConstMatrix points;
  Matrix centres;
  std::vector<size_t> homes = std::vector<size_t>(points.rows);

  size_t nearest(size_t i) const {
    size_t best = 0;
    for (size_t j = 1; j < centres.rows; j++)
      if (squared_distance(points.row(i), centres.row(j)) < squared_distance(points.row(i), centres.row(best)))
        best = j;
    return best;
  }

  void take_mean(size_t j) const {
    const double size = std::count(homes.begin(), homes.end(), j);
    for (size_t c = 0; c < points.cols && size > 0; c++) {
      double sum = 0;
      for (size_t i = 0; i < points.rows; i++) sum += homes[i] == j ? points(i, c) : 0;
      centres(j, c) = sum / size;
    }
  }

  void begin(ClusterStart start) {
    const size_t n = points.rows, k = centres.rows, steps[] = {k, n, 0};
    std::vector<size_t> order(n);
    std::iota(order.begin(), order.end(), 0);
    for (size_t i = 0; i < steps[static_cast<int>(start)]; i++) std::swap(order[i], order[i + draw(n - i)]);
    for (size_t j = 0; j < k; j++) std::copy_n(&points(order[j], 0), points.cols, &centres(j, 0));
    for (size_t i = 0; i < n; i++)
      homes[order[i]] = start == ClusterStart::random_points ? nearest(order[i]) : i * k / n;
    for (size_t j = 0; j < k; j++) take_mean(j);
  }

  void run(ClusterStop stop) {
    double before = INFINITY;
    for (size_t pass = 1; pass <= stop.passes; pass++) {
      for (size_t i = 0; i < points.rows; i++) {
        const size_t from = homes[i], to = homes[i] = nearest(i);
        if (from != to) take_mean(from), take_mean(to);
      }
      double after = 0;
      for (size_t i = 0; i < points.rows; i++) after += squared_distance(points.row(i), centres.row(homes[i]));
      if (after == 0 || (before - after) / after <= stop.gain) return;
      before = after;
    }
  }
};

START_TEST(kmeans_makes_the_moves_of_a_full_search) {
  seed_noise(_i);
  const size_t dimension = 1 + noise_below(_i % 2 ? 3 : 20), k = 1 + noise_below(40), n = k + 1 + noise_below(700);
  std::vector<double> values = noisy(n * dimension), found(k * dimension), expected(k * dimension);
  const ConstMatrix points(values.data(), n, dimension);
  const auto start = static_cast<ClusterStart>(_i % 3);
  const ClusterStop stop{.passes = _i % 5 ? 100U : 3U, .gain = _i % 7 ? 0 : 0.01};

  seed_noise(_i);
  cluster(Matrix(found.data(), k, dimension), points, start, stop, draw);
  seed_noise(_i);
  PlainKMeans plain{points, Matrix(expected.data(), k, dimension)};
  plain.begin(start);
  plain.run(stop);
  ck_assert_double_lt(relative_error(found.data(), expected.data(), found.size()), 1e-14);
}
END_TEST

START_TEST(an_outlier_that_leaves_a_cluster_does_not_spoil_its_mean) {
  const double points[] = {1e30, 1, 2, 3, 1e30, 1e30, 1e30, 1e30};
  double centres[2];
  cluster(as_column(centres), as_column(points), ClusterStart::ordered_partition, {.passes = 9}, draw);
  ck_assert_double_eq(centres[0], 2);
  ck_assert_double_eq_tol(centres[1], 1e30, 1e15);
}
END_TEST

START_TEST(equally_near_centres_go_to_the_first) {
  const size_t k = 3 + 4 * _i;
  std::vector<double> points(2 * k), centres(k);
  for (size_t i = 0; i < 2 * k; i++) points[i] = i % 2 ? 1 : -1; // every centre starts at 0
  cluster_online(as_column(centres), as_column(points), ClusterStart::ordered_partition, 1, draw);
  ck_assert_double_eq(std::abs(centres[0]), 0.01);
  ck_assert_int_eq(std::count(centres.begin(), centres.end(), 0.0), k - 1);
}
END_TEST

START_TEST(both_readers_leave_out_the_same_points) {
  std::vector<double> values = noisy(700 * 3), seen;
  for (size_t i = 256; i < 512; i++) values[3 * i + i % 3] = i % 2 ? NAN : -INFINITY;
  values[3] = values.back() = NAN;
  const MemoryRows source({.x = ConstMatrix(values.data(), 700, 3)});
  visit_finite_points(source, [&](const Matrix &block) {
    for (size_t i = 0; i < 3 * block.cols; i++) seen.push_back(block(i % 3, i / 3));
  });
  Buffer room;
  const ConstMatrix points = finite_points(source, room);
  ck_assert(points.rows == 700 - 258 && seen.size() == 3 * points.rows);
  ck_assert_double_eq(relative_error(points.data, seen.data(), seen.size()), 0);
}
END_TEST

START_TEST(principal_axes_are_eigenvectors_of_the_covariance) {
  constexpr size_t n = 9, count = 1001;
  std::vector<double> values = noisy(count * n);
  const Matrix x(values.data(), count, n);
  for (size_t p = 0; p < count; p++) x(p, 0) = x(p, 1) - 2 * x(p, 2), x(p, 3) = 0.1, x(p, 4) += 1e6;
  double axes[n][n], variances[n], mean[n], centre[n] = {};
  ck_assert_uint_eq(principal_components(Matrix(axes[0], n, n), variances, mean, MemoryRows({.x = x})), n - 2);
  for (size_t i = 0; i < count * n; i++) centre[i % n] += values[i] / count;
  ck_assert_double_lt(relative_error(mean, centre, n), 1e-14);

  for (size_t k = 0; k < n; k++) {
    double image[n] = {}, expected[n];
    for (size_t p = 0; p < count; p++) {
      double along = 0;
      for (size_t c = 0; c < n; c++) along += (x(p, c) - mean[c]) * axes[k][c];
      for (size_t c = 0; c < n; c++) image[c] += (x(p, c) - mean[c]) * along / count;
    }
    for (size_t c = 0; c < n; c++) expected[c] = variances[k] * axes[k][c];
    ck_assert_double_lt(relative_error(image, expected, n), 1e-13);
    ck_assert_double_eq_tol(std::inner_product(axes[k], axes[k] + n, axes[k], 0.0), k < n - 2, 1e-13);
  }
}
END_TEST

START_TEST(one_point_repeated_has_no_principal_component) {
  const std::vector<double> values(2 * 333, 0.1);
  double axes[2], variance[1], mean[2];
  const MemoryRows source({.x = ConstMatrix(values.data(), 333, 2)});
  ck_assert_uint_eq(principal_components(as_row(axes), variance, mean, source), 0);
  ck_assert(mean[0] == 0.1 && variance[0] == 0 && axes[0] == 0 && axes[1] == 0);
}
END_TEST

START_TEST(density_is_the_mean_of_the_kernel) {
  const size_t count = 1 + 199 * _i, dimension = 1 + 2 * _i;
  const std::vector<double> values = noisy(count * dimension), point = noisy(dimension);
  const ConstMatrix x(values.data(), count, dimension);
  double expected = 0;
  for (size_t p = 0; p < count; p++)
    expected += std::exp(-squared_distance(x.row(p), point) / 0.98) / std::sqrt(2 * M_PI) / 0.7 / count;
  ck_assert_double_eq_tol(kernel_density(MemoryRows({.x = x}), point, 0.7, nullptr), expected, 1e-14);
  ck_assert_double_eq_tol(kernel_density(MemoryRows({.x = x}), point, 0.7, normal_density), expected, 1e-14);
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, kmeans_makes_the_moves_of_a_full_search, 0, 42);
  tcase_add_test(tests, an_outlier_that_leaves_a_cluster_does_not_spoil_its_mean);
  tcase_add_loop_test(tests, equally_near_centres_go_to_the_first, 0, 10);
  tcase_add_test(tests, both_readers_leave_out_the_same_points);
  tcase_add_test(tests, principal_axes_are_eigenvectors_of_the_covariance);
  tcase_add_test(tests, one_point_repeated_has_no_principal_component);
  tcase_add_loop_test(tests, density_is_the_mean_of_the_kernel, 0, 4);
}
