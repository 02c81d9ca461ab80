/* Every option of nodal_fit, with every trainer. */
#include "tests/nodal/model_problems.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static nodal_model *model;
static nodal_options *options;

static void begin(nodal_trainer trainer, size_t hidden, size_t members) {
  model = new_model(hidden, members), options = new_options(trainer);
}

static void clean_up(void) { nodal_model_free(model), nodal_options_free(options); }

static void fit(const struct problem *p) { OK(nodal_fit(model, ROWS, p->x, p->targets, options)); }

/* A line through x and t, with weights and missing values, whose best slope has a formula. */
enum { POINTS = 40 };
struct line {
  double x[POINTS], t[POINTS], w[POINTS], xx, xt, tt; /* the last three are weighted covariances */
};

static struct line begin_line(nodal_trainer trainer) {
  struct line l = {.xx = 0};
  double total = 0, mean_x = 0, mean_t = 0;
  seed_noise(3);
  for (int i = 0; i < POINTS; i++) {
    l.x[i] = 7 + noise(), l.t[i] = 3 * l.x[i] + 2 * noise(), total += l.w[i] = 100 * (i % 4);
    mean_x += l.w[i] * l.x[i], mean_t += l.w[i] * l.t[i];
  }
  for (int i = 0; i < POINTS; i++) {
    double dx = l.x[i] - mean_x / total, dt = l.t[i] - mean_t / total, share = l.w[i] / total;
    l.xx += share * dx * dx, l.xt += share * dx * dt, l.tt += share * dt * dt;
  }
  OK(nodal_mlp_new(2, (size_t[]){1, 1}, &model));
  options = new_options(trainer);
  OK(nodal_options_set_row_weights(options, POINTS, l.w));
  OK(nodal_options_set_stopping(options, 2000, 0, 0));
  OK(nodal_options_set_adam(options, POINTS, 0.01));
  return l;
}

static double fitted_scaled_slope(const struct line *l) {
  double slope;
  OK(nodal_fit(model, POINTS, l->x, l->t, options));
  OK(nodal_predict_jacobians(model, 1, l->x, &slope));
  return slope * sqrt(l->xx / l->tt);
}

START_TEST(decay_and_row_weights_give_weighted_ridge_regression) {
  struct line l = begin_line(_i);
  OK(nodal_options_set_decay(options, 0.2));
  ck_assert_double_eq_tol(fitted_scaled_slope(&l), l.xt / sqrt(l.xx * l.tt) / (1 + 2 * 0.2), 1e-6);
}
END_TEST

START_TEST(elimination_reaches_a_stationary_point_of_the_stated_objective) {
  struct line l = begin_line(_i);
  OK(nodal_options_set_decay(options, 0));
  OK(nodal_options_set_elimination(options, 0.1, 0.7));
  double w = fitted_scaled_slope(&l), penalty_slope = 0.1 * 2 * w * 0.49 / pow(0.49 + w * w, 2);
  ck_assert_double_gt(fabs(penalty_slope), 0.01);
  ck_assert_double_eq_tol(w - l.xt / sqrt(l.xx * l.tt) + penalty_slope, 0, 1e-6);
}
END_TEST

/* With n rows, decay a / 2n and slope w, the data determine g = n / (n + a) weights besides the bias. */
START_TEST(bayesian_regularisation_reaches_its_fixed_point) {
  struct line l = begin_line(NODAL_TRAINER_LEVENBERG_MARQUARDT);
  double n = POINTS * 0.75, r = l.xt / sqrt(l.xx * l.tt), a = 0, w = r;
  for (int i = 0; i < 100; i++) {
    double g = n / (n + a), noise_variance = (1 - 2 * r * w + w * w) / pow(1 - (g + 1) / n, 2);
    a = g * noise_variance / (w * w), w = r * n / (n + a);
  }
  ck_assert_double_gt(r - w, 0.01);
  ck_assert_double_eq_tol(fitted_scaled_slope(&l), w, 1e-4);
}
END_TEST

START_TEST(raw_noisy_data_is_fitted_to_below_the_noise) {
  struct problem p = make_problem(1, 0.2);
  begin(_i, 12, 1);
  fit(&p);
  ck_assert_double_lt(true_error(model), 0.14);
}
END_TEST

START_TEST(the_chosen_penalty_keeps_pure_noise_out) {
  struct problem p = make_problem(2, 30);
  begin(_i, 20, 1);
  fit(&p);
  ck_assert_double_lt(true_error(model), 6); /* without one, about the noise's 30 */
}
END_TEST

/* The net has more weights than there are rows, and far fewer than there are targets. */
START_TEST(an_output_that_repeats_another_is_no_evidence) {
  enum { FEW = 80, WIDE = 8, COPIES = 4 };
  double x[FEW * WIDE], targets[FEW * COPIES], y[FEW * COPIES], squares = 0;
  fill_noise(x, FEW * WIDE, 1);
  for (size_t i = 0; i < FEW * COPIES; i++) targets[i] = i % COPIES ? targets[i - 1] : x[i / COPIES * WIDE] + noise();
  OK(nodal_mlp_new(3, (size_t[]){WIDE, 12, COPIES}, &model));
  options = new_options(NODAL_TRAINER_LEVENBERG_MARQUARDT);
  OK(nodal_fit(model, FEW, x, targets, options));
  fill_noise(x, FEW * WIDE, 1);
  OK(nodal_predict(model, FEW, x, y));
  for (size_t row = 0; row < FEW; row++) squares += pow(y[row * COPIES] - x[row * WIDE], 2);
  ck_assert_double_lt(sqrt(squares / FEW), 0.4); /* a constant gives 0.58, and fitting the noise more */
}
END_TEST

START_TEST(a_truth_table_is_not_taken_for_noise) {
  double x[] = {0, 0, 0, 1, 1, 0, 1, 1}, targets[] = {0, 1, 1, 0}, y[4];
  OK(nodal_mlp_new(3, (size_t[]){2, 4, 1}, &model));
  options = new_options(_i);
  OK(nodal_fit(model, 4, x, targets, options));
  OK(nodal_predict(model, 4, x, y));
  ck_assert_double_lt(relative_error(y, targets, 4), 0.02);
}
END_TEST

START_TEST(missing_targets_and_weightless_rows_are_passed_over) {
  struct problem p = make_problem(1, 0.02);
  double weights[ROWS];
  for (size_t row = 0; row < ROWS; row++) {
    if (row % 5 == 0) p.targets[row * OUTPUTS] = NAN;
    if (row % 7 == 0) p.targets[row * OUTPUTS + 1] = NAN;
    weights[row] = row % 11 != 0;
    if (weights[row] == 0) p.x[row * INPUTS] = p.targets[row * OUTPUTS] = 1e300;
  }
  begin(_i, 12, 1);
  OK(nodal_options_set_row_weights(options, ROWS, weights));
  fit(&p);
  ck_assert_double_lt(true_error(model), 0.08);
}
END_TEST

START_TEST(softmax_learns_classes_with_relu_units) {
  struct problem p = make_classes(1), unseen = make_classes(2);
  double y[ROWS * OUTPUTS], right = 0;
  p.targets[1] = NAN;
  begin(_i, 12, 2);
  OK(nodal_model_set_activation(model, 1, NODAL_RELU));
  OK(nodal_model_set_activation(model, 2, NODAL_SOFTMAX));
  fit(&p);
  OK(nodal_predict(model, ROWS, unseen.x, y));
  for (size_t i = 0; i < ROWS * OUTPUTS; i += OUTPUTS) {
    ck_assert_double_eq_tol(y[i] + y[i + 1], 1, 1e-14);
    right += (y[i] > 0.5) == (unseen.targets[i] == 1);
  }
  ck_assert_double_gt(right / ROWS, 0.92);
}
END_TEST

struct watch {
  pthread_t thread;
  size_t calls, stop_at, best_at;
  double best;
};

static int watch_progress(void *user, size_t iteration, double loss, double validation_loss) {
  struct watch *watch = user;
  ck_assert(pthread_equal(pthread_self(), watch->thread) && loss > 0);
  ck_assert_uint_eq(iteration, ++watch->calls);
  if (validation_loss < watch->best) watch->best = validation_loss, watch->best_at = iteration;
  return iteration == watch->stop_at;
}

START_TEST(the_callback_runs_on_the_calling_thread_and_can_stop_the_run) {
  struct problem p = make_problem(1, 0.1);
  struct watch watch = {.thread = pthread_self(), .stop_at = 7};
  begin(_i, 6, 3);
  OK(nodal_options_set_progress(options, watch_progress, &watch));
  fit(&p);
  ck_assert_uint_eq(watch.calls, 7);
  ck_assert_uint_eq(nodal_model_count(model, NODAL_COUNT_ITERATIONS), 7);
  ck_assert_int_eq(nodal_model_stop_reason(model), NODAL_STOP_CALLBACK);
  ck_assert_double_lt(true_error(model), 0.8); /* what was learnt so far is kept: a constant gives 0.95 */
}
END_TEST

START_TEST(validation_stops_the_run_and_restores_the_best_weights) {
  struct problem p = make_problem(1, 0.7), held = make_problem(2, 0.7);
  struct watch watch = {.thread = pthread_self(), .best = INFINITY};
  double y[ROWS * OUTPUTS], loss = 0;
  begin(_i, 20, 1);
  OK(nodal_options_set_decay(options, 0));
  OK(nodal_options_set_stopping(options, 1000, 0, 20));
  OK(nodal_options_set_validation(options, ROWS, INPUTS, held.x, OUTPUTS, held.targets));
  OK(nodal_options_set_progress(options, watch_progress, &watch));
  fit(&p);
  ck_assert_int_eq(nodal_model_stop_reason(model), NODAL_STOP_VALIDATION);
  ck_assert_uint_eq(watch.calls, watch.best_at + 20);

  OK(nodal_predict(model, ROWS, held.x, y));
  for (size_t k = 0; k < OUTPUTS; k++) {
    double mean = 0, variance = 0;
    for (size_t i = k; i < ROWS * OUTPUTS; i += OUTPUTS) mean += p.targets[i] / ROWS;
    for (size_t i = k; i < ROWS * OUTPUTS; i += OUTPUTS) variance += pow(p.targets[i] - mean, 2) / ROWS;
    for (size_t i = k; i < ROWS * OUTPUTS; i += OUTPUTS) loss += pow(y[i] - held.targets[i], 2) / variance / 2 / ROWS;
  }
  ck_assert_double_eq_tol(loss, watch.best, 1e-10);
}
END_TEST

START_TEST(a_share_of_the_rows_can_validate) {
  struct problem p = make_problem(1, 0.7);
  begin(_i, 20, 1);
  OK(nodal_options_set_decay(options, 0));
  OK(nodal_options_set_validation_share(options, 0.25));
  fit(&p);
  ck_assert_int_eq(nodal_model_stop_reason(model), NODAL_STOP_VALIDATION);
  ck_assert_double_lt(true_error(model), 0.6);
}
END_TEST

START_TEST(the_reason_tells_the_limit_from_convergence) {
  struct problem p = make_problem(1, 0.2);
  begin(_i, 3, 1);
  ck_assert_int_eq(nodal_model_stop_reason(model), NODAL_STOP_NONE);
  OK(nodal_options_set_stopping(options, 5, NODAL_AUTO, 0));
  OK(nodal_options_set_decay(options, 1e-3));
  fit(&p);
  ck_assert_int_eq(nodal_model_stop_reason(model), NODAL_STOP_ITERATIONS);
  ck_assert_uint_eq(nodal_model_count(model, NODAL_COUNT_ITERATIONS), 5);
  if (_i == NODAL_TRAINER_ADAM) return;
  OK(nodal_options_set_stopping(options, SIZE_MAX, NODAL_AUTO, 0));
  fit(&p);
  ck_assert_int_eq(nodal_model_stop_reason(model), NODAL_STOP_CONVERGED);
}
END_TEST

START_TEST(the_seed_alone_decides_unless_the_start_is_warm) {
  struct problem p = make_problem(1, 0.1), other = make_problem(2, 5);
  nodal_model *first;
  begin(_i, 6, 1);
  OK(nodal_options_set_stopping(options, 8, NODAL_AUTO, 0));
  srandom(5);
  long draw = random();
  srandom(5);
  fit(&p);
  ck_assert_int_eq(random(), draw);
  OK(nodal_model_copy(model, &first));
  fit(&other), fit(&p);
  ck_assert(same_bytes(model, first));

  OK(nodal_options_set_warm_start(options, 1));
  fit(&p);
  ck_assert_double_lt(true_error(model), true_error(first));
  OK(nodal_options_set_warm_start(options, 0));
  OK(nodal_model_set_seed(model, 1));
  fit(&p);
  ck_assert_double_ne(true_error(model), true_error(first));
  nodal_model_free(first);
}
END_TEST

/* A child of fork counts its threads anew. */
START_TEST(the_number_of_threads_changes_no_bit) {
  struct problem p = make_problem(1, 0.1);
  begin(_i, 30, 3);
  OK(nodal_options_set_stopping(options, 6, NODAL_AUTO, 0));
  setenv("NODAL_NUM_THREADS", "1", 1);
  fit(&p);
  nodal_model *alone;
  OK(nodal_model_copy(model, &alone));
  setenv("NODAL_NUM_THREADS", "3", 1);
  int status = -1;
  if (fork() == 0) _exit(nodal_fit(model, ROWS, p.x, p.targets, options) != NODAL_OK || !same_bytes(model, alone));
  wait(&status);
  ck_assert_int_eq(status, 0);
  nodal_model_free(alone);
}
END_TEST

START_TEST(few_rows_constant_targets_and_extreme_units_are_fine) {
  static const double units[] = {1, 1e150, 1e-150};
  for (size_t u = 0; u < 3; u++)
    for (size_t rows = 1; rows <= 6; rows += rows) {
      double x[4 * INPUTS], targets[4 * OUTPUTS], y[4 * OUTPUTS];
      begin(_i, 3, 1);
      OK(nodal_options_set_stopping(options, 30, NODAL_AUTO, 0));
      fill_noise(x, 4 * INPUTS, units[u] * units[u]), fill_noise(targets, 4 * OUTPUTS, units[u]);
      for (size_t row = 0; row < rows; row++) targets[row * OUTPUTS] = 42;
      OK(nodal_fit(model, rows, x, targets, options));
      OK(nodal_predict(model, rows, x, y));
      ck_assert_double_eq(y[0], 42);
      ck_assert_double_lt(fabs(y[1]), 3 * units[u]);
      OK(nodal_predict_deviations(model, rows, x, y));
      ck_assert(y[0] == 0 && isfinite(y[1]));
      clean_up();
    }
  model = NULL, options = NULL;
}
END_TEST

/* Each input appears twice, with misses of +1 at weight 3 and -3 at weight 1, which cancel only if both count rightly.
 */
START_TEST(data_too_large_to_copy_gives_the_weighted_fit) {
  enum { MANY = 90000, WIDE = 47 };
  const size_t sizes[] = {WIDE, 1};
  double *x = calloc((size_t)MANY * WIDE, sizeof *x), *t = calloc(MANY, sizeof *t), *weights = calloc(MANY, sizeof *t);
  for (size_t row = 0; row < MANY; row += 2) {
    double *first = x + row * WIDE;
    fill_noise(first, WIDE, 1000), memcpy(first + WIDE, first, WIDE * sizeof *x);
    t[row] = 50 + first[WIDE - 1] / 100 + 1, weights[row] = 3;
    t[row + 1] = t[row] - 4, weights[row + 1] = 1;
  }
  nodal_model *linear = NULL;
  nodal_options *own = new_options(_i);
  OK(nodal_mlp_new(2, sizes, &linear));
  OK(nodal_options_set_decay(own, 0));
  OK(nodal_options_set_row_weights(own, MANY, weights));
  OK(nodal_fit(linear, MANY, x, t, own));
  double y[20], deviation;
  OK(nodal_predict(linear, 20, x, y));
  OK(nodal_predict_deviations(linear, 1, x, &deviation));
  for (size_t row = 0; row < 20; row += 2) ck_assert_double_eq_tol(y[row], t[row] - 1, 0.1);
  ck_assert_double_eq_tol(deviation, sqrt(3), 0.01);
  nodal_model_free(linear), nodal_options_free(own), free(x), free(t), free(weights);
}
END_TEST

void add_tests(TCase *tests) {
  const TTest *const with_each_trainer[] = {
      decay_and_row_weights_give_weighted_ridge_regression,
      elimination_reaches_a_stationary_point_of_the_stated_objective,
      raw_noisy_data_is_fitted_to_below_the_noise,
      the_chosen_penalty_keeps_pure_noise_out,
      a_truth_table_is_not_taken_for_noise,
      missing_targets_and_weightless_rows_are_passed_over,
      softmax_learns_classes_with_relu_units,
      the_callback_runs_on_the_calling_thread_and_can_stop_the_run,
      validation_stops_the_run_and_restores_the_best_weights,
      a_share_of_the_rows_can_validate,
      the_reason_tells_the_limit_from_convergence,
      the_seed_alone_decides_unless_the_start_is_warm,
      the_number_of_threads_changes_no_bit,
      data_too_large_to_copy_gives_the_weighted_fit,
      few_rows_constant_targets_and_extreme_units_are_fine,
  };
  tcase_add_checked_fixture(tests, NULL, clean_up);
  for (size_t i = 0; i < sizeof with_each_trainer / sizeof with_each_trainer[0]; i++)
    tcase_add_loop_test(tests, with_each_trainer[i], FIRST_TRAINER, TRAINERS_END);
  tcase_add_test(tests, an_output_that_repeats_another_is_no_evidence);
  tcase_add_test(tests, bayesian_regularisation_reaches_its_fixed_point);
}
