/* Predictions, their derivatives and their deviations. */
#include "tests/nodal/model_problems.h"

#include <pthread.h>

enum { KINDS = 4 };
static nodal_model *model_of_kind(int kind) {
  return deep_model(kind & 1 ? 3 : 1, NODAL_LOGISTIC, kind & 2 ? NODAL_SOFTMAX : NODAL_LINEAR);
}

START_TEST(a_row_alone_gives_what_it_does_among_many) {
  nodal_model *model = model_of_kind(_i);
  struct problem p = make_problem(5, 0);
  double all[ROWS * OUTPUTS], y[OUTPUTS];
  OK(nodal_predict(model, ROWS, p.x, all));
  for (size_t row = 0; row < ROWS; row++) {
    OK(nodal_predict(model, 1, p.x + row * INPUTS, y));
    for (size_t k = 0; k < OUTPUTS; k++)
      ck_assert_double_eq_tol(y[k], all[row * OUTPUTS + k], 1e-11 * (_i & 2 ? 1 : target_units[k]));
  }
  OK(nodal_predict(model, 0, NULL, NULL));
  nodal_model_free(model);
}
END_TEST

START_TEST(a_net_too_wide_for_the_stack_predicts_one_row) {
  struct problem p = make_problem(1, 0);
  nodal_model *model = new_model(3000, 1);
  nodal_options *options = new_options(NODAL_TRAINER_AUTO);
  double all[9 * OUTPUTS], y[OUTPUTS];
  OK(nodal_options_set_stopping(options, 2, NODAL_AUTO, 0));
  OK(nodal_fit(model, 20, p.x, p.targets, options));
  OK(nodal_predict(model, 9, p.x, all));
  OK(nodal_predict(model, 1, p.x, y));
  ck_assert_double_lt(relative_error(y, all, OUTPUTS), 1e-12);
  nodal_options_free(options), nodal_model_free(model);
}
END_TEST

START_TEST(jacobians_match_differences_in_the_callers_units) {
  nodal_model *model = model_of_kind(_i);
  struct problem p = make_problem(5, 0);
  static double exact[ROWS][OUTPUTS][INPUTS];
  OK(nodal_predict_jacobians(model, ROWS, p.x, &exact[0][0][0]));
  for (size_t row = 0; row < ROWS; row++)
    for (size_t i = 0; i < INPUTS; i++) {
      double x[2][INPUTS], y[2][OUTPUTS];
      for (int side = 0; side < 2; side++) {
        memcpy(x[side], p.x + row * INPUTS, sizeof x[side]);
        x[side][i] += (side - 0.5) * 1e-5 * input_units[i];
      }
      OK(nodal_predict(model, 2, x[0], y[0]));
      for (size_t k = 0; k < OUTPUTS; k++) {
        double unit = _i & 2 ? 1 : target_units[k];
        ck_assert_double_eq_tol(exact[row][k][i] * input_units[i] / unit, (y[1][k] - y[0][k]) / 1e-5 / unit, 1e-6);
      }
      ck_assert(i != 2 || exact[row][0][i] == 0); /* a column that was constant is ignored */
    }
  nodal_model_free(model);
}
END_TEST

/* The textbook's s sqrt(1 + 1/n + (x - mean)² / Sxx), with s² = SSE / (n - 2). */
START_TEST(a_lines_deviations_are_those_of_least_squares) {
  enum { N = 12 };
  double x[N], t[N], y[N], mean = 0, sxx = 0, sse = 0, at[] = {5, 9, -40}, deviations[3];
  nodal_model *model;
  nodal_options *options = new_options(_i);
  for (int i = 0; i < N; i++) mean += (x[i] = 5 + 3 * noise()) / N, t[i] = 100 * x[i] + 30 * noise();
  OK(nodal_mlp_new(2, (size_t[]){1, 1}, &model));
  OK(nodal_options_set_decay(options, 0));
  OK(nodal_fit(model, N, x, t, options));
  OK(nodal_predict(model, N, x, y));
  OK(nodal_predict_deviations(model, 3, at, deviations));
  for (int i = 0; i < N; i++) sxx += pow(x[i] - mean, 2), sse += pow(y[i] - t[i], 2);
  for (int i = 0; i < 3; i++)
    ck_assert_double_eq_tol(deviations[i], sqrt(sse / (N - 2) * (1 + 1.0 / N + pow(at[i] - mean, 2) / sxx)), 1e-7);
  nodal_options_free(options), nodal_model_free(model);
}
END_TEST

/* The last net is too large for a posterior, and learns its noise from held-out rows. */
START_TEST(deviations_match_the_errors_on_new_rows) {
  static const size_t hidden[] = {10, 10, 300}, members[] = {1, 3, 2};
  struct problem p = make_problem(1, 0.2), unseen = make_problem(2, 0.2);
  nodal_model *model = new_model(hidden[_i], members[_i]);
  double y[ROWS * OUTPUTS], deviations[ROWS * OUTPUTS], squares = 0;
  OK(nodal_fit(model, ROWS, p.x, p.targets, NULL));
  OK(nodal_predict(model, ROWS, unseen.x, y));
  OK(nodal_predict_deviations(model, ROWS, unseen.x, deviations));
  for (size_t i = 0; i < ROWS * OUTPUTS; i++) squares += pow((y[i] - unseen.targets[i]) / deviations[i], 2);
  ck_assert_double_eq_tol(sqrt(squares / (ROWS * OUTPUTS)), 1, 0.2);

  double far[INPUTS] = {55e3, 5e-4, 0.1, 5}, far_deviations[OUTPUTS];
  OK(nodal_predict_deviations(model, 1, far, far_deviations));
  ck_assert_double_gt(far_deviations[0], deviations[0]);
  nodal_model_free(model);
}
END_TEST

struct answers {
  double y[ROWS * OUTPUTS], one[OUTPUTS], deviations[ROWS * OUTPUTS], jacobians[ROWS * OUTPUTS * INPUTS];
};
static const nodal_model *shared_model;
static struct problem shared_problem;

static void *answer(void *place) {
  struct answers *answers = place;
  int failed = *nodal_last_error() != 0;
  for (int round = 0; round < 30; round++) {
    failed |= nodal_predict(shared_model, ROWS, shared_problem.x, answers->y);
    failed |= nodal_predict(shared_model, 1, shared_problem.x, answers->one);
    failed |= nodal_predict_deviations(shared_model, ROWS, shared_problem.x, answers->deviations);
    failed |= nodal_predict_jacobians(shared_model, ROWS, shared_problem.x, answers->jacobians);
  }
  failed |= nodal_predict(NULL, 0, NULL, NULL) == NODAL_OK;
  return failed ? NULL : place;
}

START_TEST(threads_share_a_model_but_not_their_errors) {
  enum { THREADS = 4 };
  static struct answers answers[THREADS + 1];
  nodal_model *model = model_of_kind(1);
  pthread_t threads[THREADS];
  shared_model = model, shared_problem = make_problem(5, 0);
  ck_assert_ptr_nonnull(answer(&answers[THREADS]));
  ck_assert_int_eq(nodal_model_set_members(model, 2), NODAL_ERROR_ARGUMENT);
  for (int i = 0; i < THREADS; i++) ck_assert_int_eq(pthread_create(&threads[i], NULL, answer, &answers[i]), 0);
  for (int i = 0; i < THREADS; i++) {
    void *result;
    pthread_join(threads[i], &result);
    ck_assert_ptr_nonnull(result);
    ck_assert_mem_eq(&answers[i], &answers[THREADS], sizeof answers[i]);
  }
  ck_assert_ptr_nonnull(strstr(nodal_last_error(), "nodal_model_set_members"));
  nodal_model_free(model);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_row_alone_gives_what_it_does_among_many, 0, KINDS);
  tcase_add_test(tests, a_net_too_wide_for_the_stack_predicts_one_row);
  tcase_add_loop_test(tests, jacobians_match_differences_in_the_callers_units, 0, KINDS);
  tcase_add_loop_test(tests, a_lines_deviations_are_those_of_least_squares, FIRST_TRAINER, TRAINERS_END);
  tcase_add_loop_test(tests, deviations_match_the_errors_on_new_rows, 0, 3);
  tcase_add_test(tests, threads_share_a_model_but_not_their_errors);
}
