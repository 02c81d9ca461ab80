// The Gauss-Newton matrix of every kind of link, against finite differences of the outputs.
#include "lib/net/curvature.h"

#include "lib/net/evaluate.h"
#include "lib/net/topology.h"
#include "tests/support/suite.h"

using namespace nodal;

namespace {

constexpr int link_types = static_cast<int>(LinkType::product) + 1;

// Linear links on either side of the one in question.
Topology sandwich(LinkType type, size_t width, std::vector<double> &weights) {
  const size_t outer = weight_count(LinkType::linear, width, width), inner = weight_count(type, width, width);
  weights.resize(2 * outer + inner);
  for (double &weight : weights) weight = 0.6 + 0.3 * noise();
  const ConstVector all(weights);
  Topology topology{
      .layers = {{{width}}, {{width, Function::logistic}}, {{width, Function::sin}}, {{width}}},
      .links = {{LinkType::linear, {{0}}, {{1}}, {all.first(outer)}},
                {type, std::vector<Place>(type == LinkType::product ? 2 : 1, {1}), {{2}}, {all.subspan(outer, inner)}},
                {LinkType::linear, {{2}}, {{3}}, {all.last(outer)}}}};
  topology.flag_slabs();
  return topology;
}

void check_gauss_newton(LinkType type, size_t width, size_t patterns) {
  std::vector<double> weights, table(patterns * width);
  const Graph graph = sandwich(type, width, weights).graph(Layout::compact);
  fill_noise(table.data(), table.size(), 1);
  const ConstMatrix x(table.data(), patterns, width);
  const MemoryRows rows({x, x});
  const size_t size = weights.size();
  Sweep sweep;

  constexpr double step = 1e-6;
  Buffer room[3];
  const Matrix jacobian = room[0].matrix(size, table.size()), below = room[1].matrix(1, table.size());
  for (size_t k = 0; k < size; k++) {
    const double weight = weights[k];
    weights[k] = weight + step, predict(sweep, {graph, rows}, {&jacobian(k, 0), patterns, width});
    weights[k] = weight - step, predict(sweep, {graph, rows}, {below.data, patterns, width});
    weights[k] = weight;
    add(jacobian.row(k), below.row(0), -1);
  }

  const Matrix b = room[2].matrix(size, size);
  gauss_newton(sweep, {graph, rows}, {}, b);
  std::vector<double> actual, expected;
  for (size_t i = 0; i < size; i++)
    for (size_t j = 0; j <= i; j++) {
      actual.push_back(b(i, j));
      expected.push_back(dot(jacobian.row(i), jacobian.row(j)) / (4 * step * step));
    }
  ck_assert_double_lt(relative_error(actual.data(), expected.data(), actual.size()), 1e-7);
}

START_TEST(gauss_newton_matches_finite_differences) {
  const auto type = static_cast<LinkType>(_i);
  if (type == LinkType::detached) return; // its derivative is not that of its values
  for (const size_t width : {1, 3})
    for (const size_t patterns : {1, 2, 161, 289, 5000}) check_gauss_newton(type, width, patterns);
}
END_TEST

} // namespace

void add_tests(TCase *tests) { tcase_add_loop_test(tests, gauss_newton_matches_finite_differences, 0, link_types); }
