// The line searches, on functions whose minima are known.
#include "lib/train/line_search.h"
#include "tests/support/suite.h"

#include <cmath>
#include <initializer_list>
#include <iterator>

using namespace nodal;

namespace {

struct Shape {
  double (*value)(double);
  double (*slope)(double);
  double minimum;
};

const Shape convex_shapes[] = {
    {[](double x) { return (x - 1) * (x - 1); }, [](double x) { return 2 * (x - 1); }, 1},
    {[](double x) { return std::pow(x - 1, 4); }, [](double x) { return 4 * std::pow(x - 1, 3); }, 1},
    {[](double x) { return std::cosh(x - 2); }, [](double x) { return std::sinh(x - 2); }, 2},
    {[](double x) { return std::cosh(x - 12); }, [](double x) { return std::sinh(x - 12); }, 12},
    {[](double x) { return std::exp(x - 5) - x; }, [](double x) { return std::exp(x - 5) - 1; }, 5},
    {[](double x) { return std::exp(4 - x) + x; }, [](double x) { return 1 - std::exp(4 - x); }, 4},
    {[](double x) { return std::hypot(1, x - 6); }, [](double x) { return (x - 6) / std::hypot(1, x - 6); }, 6},
    {[](double x) { return -x - std::log(5 - x); }, [](double x) { return 1 / (5 - x) - 1; }, 4}, // NaN beyond 5
    {[](double x) { return x - std::log(x + 0.01); }, [](double x) { return 1 - 1 / (x + 0.01); }, 0.99},
};
const Shape &parabola = convex_shapes[0], &hyperbolic = convex_shapes[2];
const Shape ramp{[](double x) { return -x; }, [](double) { return -1.0; }, INFINITY};
const Shape rising{[](double x) { return std::exp(x); }, [](double x) { return std::exp(x); }, -INFINITY};

// offset + height shape(step / width), counting its trials.
struct TestLine final : Line {
  Shape shape;
  double height, offset, width;
  int trials = 0;

  explicit TestLine(const Shape &shape, double height = 1, double offset = 0, double width = 1)
      : shape(shape), height(height), offset(offset), width(width) {}
  LinePoint at(double step) const {
    return {step, offset + height * shape.value(step / width), height * shape.slope(step / width) / width};
  }
  double value(double step) override { return value_and_slope(step).value; }
  LinePoint value_and_slope(double step) override { return ++trials, at(step); }
  double share(double step) const {
    return (shape.value(0) - shape.value(step / width)) / (shape.value(0) - shape.value(shape.minimum));
  }
};

Bracket bracket(TestLine &line, double guess, bool with_slope = false) {
  return bracket_minimum(line, with_slope ? line.at(0) : LinePoint{0, line.at(0).value}, guess, Retreat::shorten);
}

struct Method {
  SearchResult (*run)(TestLine &, double guess);
  double share;
};

const Method methods[] = {
    {[](TestLine &line, double guess) { return wolfe_search(line, line.at(0), guess, 0.1); }, 0.98},
    {[](TestLine &line, double guess) { return parabola_search(line, bracket(line, guess), line.at(0).value); }, 0.9},
    {[](TestLine &line, double guess) { return parabola_search(line, bracket(line, guess, true), line.at(0).value); },
     0.9},
    {[](TestLine &line, double guess) {
       return brent_search(line, bracket(line, guess), {1e-5, 1e-5, line.at(0).value, 20});
     },
     0.9999},
    {[](TestLine &line, double guess) { return golden_section(line, bracket(line, guess), {1e-5}); }, 0.9999},
};

void check_share(const Method &method, TestLine line, double guess) {
  const SearchResult found = method.run(line, guess);
  ck_assert_msg(line.share(found.step) >= method.share && found.outcome == SearchOutcome::converged,
                "minimum %g, guess %g: share %g, outcome %d after %d trials", line.shape.minimum, guess,
                line.share(found.step), static_cast<int>(found.outcome), line.trials);
  ck_assert_double_eq(found.value, line.at(found.step).value);
  ck_assert_int_le(line.trials, 200);
}

} // namespace

START_TEST(convex_lines_yield_their_share_from_any_guess) {
  for (const Shape &shape : convex_shapes) {
    for (int k = -300; k <= 300; ++k) check_share(methods[_i], TestLine(shape), std::pow(10, k / 100.0));
    for (int k = -300; k <= 300; k += 3) check_share(methods[_i], TestLine(shape, 1, 3), std::pow(10, k));
  }
}
END_TEST

START_TEST(offset_and_scale_do_not_matter) {
  for (const double guess : {1e-20, 1e-3, 0.7, 4.0, 1e9}) {
    for (const double offset : {-1e9, -std::cosh(2.0), 1e9}) {
      if (offset != -std::cosh(2.0) || guess > 1e-20) check_share(methods[_i], TestLine(hyperbolic, 1, offset), guess);
    }
    for (const double height : {1e-120, 1e120}) {
      for (const double width : {1e-120, 1e120}) {
        check_share(methods[_i], TestLine(hyperbolic, height, 0, width), guess * width);
      }
    }
  }
}
END_TEST

START_TEST(a_slope_with_no_bottom_ends_lower_and_finite) {
  TestLine line(ramp);
  const SearchResult found = methods[_i].run(line, 1);
  ck_assert(found.outcome == SearchOutcome::unbounded);
  ck_assert(std::isfinite(found.step) && found.value == -found.step && found.value < -1);
  ck_assert_int_le(line.trials, 200);
}
END_TEST

START_TEST(a_false_slope_ends_at_the_origin_soon) {
  TestLine line({rising.value, ramp.slope, 0});
  const SearchResult found = methods[_i].run(line, 1);
  ck_assert(found.outcome == SearchOutcome::no_decrease && found.step == 0 && found.value == 1);
  ck_assert_int_le(line.trials, 25);
}
END_TEST

START_TEST(random_values_and_nans_never_raise_the_value) {
  const Shape wild{[](double x) {
                     return x == 0 ? 0 : noise() < -0.6 ? NAN : noise() < -0.9 ? -INFINITY : noise();
                   },
                   [](double x) { return x == 0 ? -1 : noise(); }, 0};
  for (int run = 0; run < 2000; ++run) {
    TestLine line(wild);
    const SearchResult found = methods[_i].run(line, std::pow(10, 30 * noise()));
    ck_assert(std::isfinite(found.step) && found.step >= 0 && std::isfinite(found.value) && found.value <= 0);
    ck_assert_int_le(line.trials, 200);
  }
}
END_TEST

START_TEST(wolfe_points_meet_both_conditions) {
  const Shape wavy{[](double x) { return x * x / 50 - std::sin(x) - x / 2; },
                   [](double x) { return x / 25 - std::cos(x) - 0.5; }, 0};
  for (const double curvature : {0.1, 0.9}) {
    for (int k = -60; k <= 60; ++k) {
      TestLine line(wavy);
      const SearchResult found = wolfe_search(line, line.at(0), std::pow(10, k / 10.0), curvature);
      ck_assert(found.outcome == SearchOutcome::converged);
      ck_assert_double_le(found.value, -1.5e-4 * found.step);
      ck_assert_double_le(std::abs(line.at(found.step).slope), 1.5 * curvature);
    }
  }
}
END_TEST

START_TEST(wolfe_refuses_lines_that_do_not_start_downhill) {
  TestLine line(parabola);
  ck_assert(wolfe_search(line, {0, 1, 0}, 1, 0.1).outcome == SearchOutcome::level);
  ck_assert(wolfe_search(line, {0, 1, 2}, 1, 0.1).outcome == SearchOutcome::uphill);
  ck_assert(wolfe_search(line, {0, 1, NAN}, 1, 0.1).outcome == SearchOutcome::uphill);
  ck_assert_int_eq(line.trials, 0);
}
END_TEST

START_TEST(a_parabola_takes_the_fewest_trials) {
  const auto trials = [](size_t method, double guess) {
    TestLine line(parabola);
    methods[method].run(line, guess);
    return line.trials;
  };
  ck_assert_int_eq(trials(0, 1.05), 1);
  for (const double guess : {0.1, 0.5, 3.0, 100.0}) ck_assert_int_eq(trials(0, guess), 2);
  for (const double guess : {0.6, 0.8, 1.5, 4.0}) ck_assert_int_eq(trials(2, guess), 3);
  for (const double guess : {0.8, 1.5, 4.0}) ck_assert_int_le(trials(3, guess), 5);
}
END_TEST

START_TEST(turning_round_brackets_a_minimum_on_either_side) {
  for (const double from : {-7.0, 1.9, 2.0, 30.0}) {
    for (const double stride : {-3.0, -0.1, 0.1, 3.0}) {
      TestLine line(hyperbolic);
      const Bracket found = bracket_minimum(line, {from, line.at(from).value}, from + stride, Retreat::turn_round);
      ck_assert(found.outcome == SearchOutcome::converged);
      ck_assert_double_lt((found.near.step - 2) * (found.far.step - 2), 0);
      ck_assert_double_lt((found.near.step - found.best.step) * (found.far.step - found.best.step), 0);
      ck_assert(found.best.value <= found.near.value && found.best.value <= found.far.value);
      for (const LinePoint &p : {found.near, found.best, found.far})
        ck_assert_double_eq(p.value, line.at(p.step).value);
    }
  }
}
END_TEST

START_TEST(narrowing_reaches_the_precision_asked_for) {
  for (const Shape &shape : convex_shapes) {
    TestLine golden(shape), brent(shape);
    const double x = shape.minimum;
    ck_assert_double_eq_tol(golden_section(golden, bracket_of(golden, 3 * x, 0.9 * x, 0), {1e-4}).step, x, 1e-4 * x);
    ck_assert_double_eq_tol(brent_search(brent, bracket_of(brent, 0, 0.9 * x, 3 * x), {1e-4}).step, x, 1e-4 * x);
    const bool flat_bottom = &shape == &convex_shapes[1]; // which no parabola fits
    if (!flat_bottom) ck_assert_int_lt(brent.trials, golden.trials);
  }
}
END_TEST

START_TEST(narrowing_stops_at_its_limit_with_the_best_point) {
  TestLine line(hyperbolic);
  const SearchResult found = golden_section(line, bracket_of(line, 0, 1, 5), {.step = 1e-9, .trials = 3});
  ck_assert(found.outcome == SearchOutcome::out_of_trials && found.value < std::cosh(1.0));
  ck_assert_int_eq(line.trials, 4);
}
END_TEST

void add_tests(TCase *tests) {
  for (const TTest *test : {convex_lines_yield_their_share_from_any_guess, offset_and_scale_do_not_matter,
                            a_slope_with_no_bottom_ends_lower_and_finite, a_false_slope_ends_at_the_origin_soon,
                            random_values_and_nans_never_raise_the_value}) {
    tcase_add_loop_test(tests, test, 0, std::size(methods));
  }
  tcase_add_test(tests, wolfe_points_meet_both_conditions);
  tcase_add_test(tests, wolfe_refuses_lines_that_do_not_start_downhill);
  tcase_add_test(tests, a_parabola_takes_the_fewest_trials);
  tcase_add_test(tests, turning_round_brackets_a_minimum_on_either_side);
  tcase_add_test(tests, narrowing_reaches_the_precision_asked_for);
  tcase_add_test(tests, narrowing_stops_at_its_limit_with_the_best_point);
}
