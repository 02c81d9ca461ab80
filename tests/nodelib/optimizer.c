/* optimize() and its parts: bad arguments, odd problems, and programs that drive the pieces themselves. */
#include "tests/support/suite.h"

#include <math.h>
#include <nodelib.h>
#include <string.h>

enum { SIZE = 300, ENGINES = 6, SEARCHES = 3 };
static void (*const engines[ENGINES])(OPTIMIZER *, int) = {opt_gradient_descent, opt_conjgrad_pr,
                                                           opt_conjgrad_fr,      opt_quasinewton_dfp,
                                                           opt_quasinewton_bfgs, opt_levenberg_marquardt};
static double (*const searches[SEARCHES])(OPTIMIZER *, double *, double) = {opt_lnsrch_cubic, opt_lnsrch_hybrid,
                                                                            opt_lnsrch_golden};

static double w[SIZE], g[SIZE], last[SIZE], *weights[SIZE], *grads[SIZE], height;
static unsigned size, evaluations;

/* Lowest, at 0, where every weight is 1. */
static double bowl(void *obj) {
  double sum = 0;
  (void)obj;
  for (unsigned i = 0; i < size; i++) {
    const double miss = w[i] - 1, bend = height * (1 + i % 4);
    sum += bend * (miss * miss + miss * miss * miss * miss);
    g[i] = bend * (2 * miss + 4 * miss * miss * miss);
  }
  memcpy(last, w, sizeof w);
  evaluations++;
  return sum;
}

static OPTIMIZER problem(unsigned count, void (*engine)(OPTIMIZER *, int), unsigned epochs) {
  OPTIMIZER opt = OPTIMIZER_DEFAULT;
  size = count, height = 1, evaluations = 0;
  for (unsigned i = 0; i < count; i++) w[i] = sin(i), weights[i] = &w[count - 1 - i], grads[i] = &g[count - 1 - i];
  opt.size = count, opt.weights = weights, opt.grads = grads, opt.funcf = opt.gradf = bowl;
  opt.engine = engine, opt.min_epochs = opt.max_epochs = epochs;
  return opt;
}

START_TEST(decay_reaches_every_weight_of_a_long_vector) {
  OPTIMIZER opt = problem(SIZE, NULL, 0);
  double value = bowl(NULL), expected[SIZE], squared_length = 0;
  for (unsigned i = 0; i < SIZE; i++) {
    value += 0.25 * w[i] * w[i];
    expected[i] = g[i] + 0.5 * w[i];
    squared_length += expected[i] * expected[i];
  }
  opt.wdecay = 0.25;
  ck_assert_double_eq_tol(opt_eval_func(&opt, NULL), value, 1e-13 * value);
  ck_assert_double_eq_tol(opt_eval_grad(&opt, NULL), value, 1e-13 * value);
  ck_assert_double_eq_tol(opt.gradmag, squared_length, 1e-13 * squared_length);
  ck_assert_double_lt(relative_error(g, expected, SIZE), 1e-15);
}
END_TEST

START_TEST(every_method_finds_the_minimum_at_any_scale) {
  const double heights[] = {1e-30, 1, 1e30};
  for (unsigned k = 0; k < 3; k++) {
    OPTIMIZER opt = problem(70, engines[_i / SEARCHES], 150);
    height = heights[k], opt.stepf = searches[_i % SEARCHES], opt.momentum = 0.3;
    ck_assert_int_eq(optimize(&opt), 0);
    ck_assert_mem_eq(last, w, sizeof w);
    ck_assert_uint_eq(opt.fcalls + opt.gcalls, evaluations);
    ck_assert_double_eq(opt.error, bowl(NULL));
    ck_assert_double_lt(opt.error / height, 1e-12);
  }
}
END_TEST

START_TEST(engines_accept_no_weights) {
  OPTIMIZER opt = problem(0, engines[_i], 3);
  opt.weights = opt.grads = NULL;
  ck_assert_int_eq(optimize(&opt), 0);
  ck_assert(opt.engine_result == OPT_MAX_EPOCHS_REACHED && opt.gcalls == 3 && opt.internal == NULL);
}
END_TEST

START_TEST(an_objective_that_is_nan_moves_nothing) {
  OPTIMIZER opt = problem(5, engines[_i / SEARCHES], 3);
  height = NAN, opt.stepf = searches[_i % SEARCHES], opt.stepsz = 1;
  ck_assert_int_eq(optimize(&opt), 0);
  for (unsigned i = 0; i < 5; i++) ck_assert_double_eq(w[i], sin(i));
}
END_TEST

START_TEST(a_direction_that_is_not_finite_moves_nothing) {
  const double entries[] = {NAN, INFINITY};
  for (unsigned k = 0; k < 4; k++) {
    double direction[] = {entries[k / 2], 1};
    OPTIMIZER opt = problem(2, NULL, 0);
    size = 1; /* so that the objective ignores the weight that would be spoilt */
    opt_eval_grad(&opt, NULL);
    ck_assert_double_eq(searches[_i](&opt, direction, k % 2), 0);
    ck_assert(opt.stepf_result != OPT_SUCCESS && w[0] == 0 && w[1] == sin(1));
  }
}
END_TEST

static void (*inner_engine)(OPTIMIZER *, int);
static void own_engine(OPTIMIZER *opt, int state) { inner_engine(opt, state); }
static double own_search(OPTIMIZER *opt, double *dir, double guess) { return opt_lnsrch_cubic(opt, dir, guess); }

START_TEST(wrapping_an_engine_and_a_search_changes_nothing) {
  double direct[SIZE];
  OPTIMIZER opt = problem(9, engines[_i], 6);
  opt.momentum = 0;
  optimize(&opt);
  memcpy(direct, w, sizeof w);

  opt = problem(9, own_engine, 6);
  inner_engine = engines[_i], opt.stepf = own_search, opt.momentum = 0;
  optimize(&opt);
  ck_assert_double_lt(relative_error(w, direct, 9), 1e-10);
  ck_assert_ptr_null(opt.internal);
}
END_TEST

START_TEST(missing_parts_are_refused_and_move_nothing) {
  double direction[] = {1, 1};
  ulog_threshold = ULOG_FATAL;
  for (unsigned missing = 0; missing < 4; missing++) {
    OPTIMIZER opt = problem(2, engines[_i], 3);
    opt.stepf = opt_lnsrch_golden;
    if (missing == 0) opt.funcf = NULL;
    if (missing == 1) opt.gradf = NULL;
    if (missing == 2) opt.weights = NULL;
    if (missing == 3) opt.grads = NULL;
    ck_assert_int_eq(optimize(&opt), 1);
    ck_assert_double_eq(searches[missing == 1 ? 0 : 2](&opt, direction, 0), 0);
    ck_assert(opt.internal == NULL && opt.stepf_result != OPT_SUCCESS && w[0] == 0 && w[1] == sin(1));
  }
  engines[_i](NULL, 0);
  ck_assert_int_eq(optimize(NULL), 1);
  ck_assert_double_nan(opt_eval_func(NULL, NULL));
}
END_TEST

/* Exact data for NIST's Bennett5 model, whose three parameters lie along one thin, curved valley. */
static const double valley_floor[] = {-2523.5, 46.737, 0.93218};
static double thin_valley(void *obj) {
  double sum = 0;
  (void)obj;
  g[0] = g[1] = g[2] = 0;
  for (int i = 0; i < 20; i++) {
    const double x = 7.5 + 0.25 * i, y = w[0] * pow(w[1] + x, -1 / w[2]);
    const double miss = y - valley_floor[0] * pow(valley_floor[1] + x, -1 / valley_floor[2]);
    sum += miss * miss;
    g[0] += 2 * miss * y / w[0];
    g[1] -= 2 * miss * y / (w[2] * (w[1] + x));
    g[2] += 2 * miss * y * log(w[1] + x) / (w[2] * w[2]);
  }
  return sum;
}

START_TEST(damped_steps_follow_a_curved_valley) {
  OPTIMIZER opt = problem(3, opt_levenberg_marquardt, 500);
  w[0] = -1500, w[1] = 45, w[2] = 0.85;
  opt.funcf = opt.gradf = thin_valley;
  optimize(&opt);
  for (unsigned i = 0; i < 3; i++) ck_assert_double_eq_tol(w[i] / valley_floor[i], 1, 1e-5);
}
END_TEST

START_TEST(golden_obeys_its_variables) {
  unsigned counts[3];
  for (unsigned k = 0; k < 3; k++) {
    double direction = 1;
    OPTIMIZER opt = problem(1, NULL, 0);
    opt_lnsrch_max_step = k == 0 ? 1 : 20;
    opt_lnsrch_function_epsilon = opt_lnsrch_step_epsilon = k == 1 ? 0.05 : 1e-7;
    opt_eval_func(&opt, NULL);
    opt_lnsrch_golden(&opt, &direction, 0.7);
    ck_assert_uint_eq(opt.stepf_result, k == 0 ? OPT_MAX_LINE_STEPS : OPT_SUCCESS);
    counts[k] = opt.fcalls;
  }
  ck_assert(counts[0] < counts[1] && counts[1] < counts[2]);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, decay_reaches_every_weight_of_a_long_vector);
  tcase_add_loop_test(tests, every_method_finds_the_minimum_at_any_scale, 0, ENGINES * SEARCHES);
  tcase_add_loop_test(tests, engines_accept_no_weights, 0, ENGINES);
  tcase_add_loop_test(tests, an_objective_that_is_nan_moves_nothing, 0, ENGINES * SEARCHES);
  tcase_add_loop_test(tests, a_direction_that_is_not_finite_moves_nothing, 0, SEARCHES);
  tcase_add_loop_test(tests, wrapping_an_engine_and_a_search_changes_nothing, 0, ENGINES);
  tcase_add_loop_test(tests, missing_parts_are_refused_and_move_nothing, 0, ENGINES);
  tcase_add_test(tests, damped_steps_follow_a_curved_valley);
  tcase_add_test(tests, golden_obeys_its_variables);
}
