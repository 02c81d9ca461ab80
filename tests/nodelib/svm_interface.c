/* Support vector machines as a program sees them: runs that cannot converge, hooks, and damaged files. */
#include "tests/support/suite.h"

#include <math.h>
#include <nodelib/dsmatrix.h>
#include <nodelib/svm.h>
#include <nodelib/ulog.h>
#include <nodelib/xalloc.h>
#include <string.h>

enum { MAX_ROWS = 600 };
static double table[MAX_ROWS][3];
static SMORCH settings;
static int warnings;
static char last_warning[512];

static void note_warning(char *text) {
  warnings++;
  snprintf(last_warning, sizeof last_warning, "%s", text);
}

static void count_warnings(void) {
  ulog_redirect_fp(ULOG_WARN, NULL);
  ulog_redirect_hook(ULOG_WARN, note_warning);
}

/* Two overlapping classes, and a Gaussian kernel. */
static void pose(unsigned rows) {
  for (unsigned i = 0; i < rows; i++) {
    fill_noise(table[i], 2, 1);
    table[i][2] = table[i][0] * table[i][1] + 0.2 * noise() > 0 ? 1 : -1;
  }
  settings = SMORCH_DEFAULT;
  settings.data = dataset_create(&dsm_matrix_method, dsm_c_matrix(table[0], 2, 1, rows));
  settings.kernel = svm_kernel_gauss;
  count_warnings();
}

static void finish(SVM *model) {
  svm_destroy(model);
  xfree(settings.alpha);
  dsm_destroy_matrix(dataset_destroy(settings.data));
}

START_TEST(an_unreachable_goal_ends_with_a_warning_and_a_feasible_model) {
  pose(12);
  table[0][2] = -table[1][2];
  switch (_i) {
  case 0: settings.tol = 0; break;
  case 1: settings.tol = -1; break;
  case 2: settings.tol = NAN; break;
  case 3: settings.C = INFINITY, memcpy(table[0], table[1], 2 * sizeof(double)); break;
  case 4: settings.C = 1e300, memcpy(table[0], table[1], 2 * sizeof(double)); break;
  case 5: settings.C = INFINITY, settings.kernel = svm_kernel_linear; break;
  case 6: settings.C = INFINITY, settings.kernel = svm_kernel_linear, settings.regression = 1; break;
  default: settings.C = INFINITY, settings.kernel = svm_kernel_coulomb;
  }
  SVM *model = smorch_train(&settings);
  ck_assert_int_eq(warnings, 1);
  ck_assert(isfinite(svm_output(model, table[0])) && isfinite(settings.objective) && settings.objective <= 0);
  double balance = 0, total = 0;
  for (unsigned i = 0; i < model->sz; i++) {
    balance += model->alpha[i] * (model->regression ? 1 : model->y[i]);
    total += fabs(model->alpha[i]);
  }
  ck_assert_double_le(fabs(balance), 1e-10 * total);
  finish(model);
}
END_TEST

START_TEST(a_constant_target_needs_no_support_vectors) {
  const double target = _i == 0 ? 1 : _i == 1 ? -1 : 2.5;
  pose(20);
  for (unsigned i = 0; i < 20; i++) table[i][2] = target;
  settings.regression = _i == 2;
  SVM *model = smorch_train(&settings);
  ck_assert(model->sz == 0 && warnings == 0);
  ck_assert_double_eq_tol(svm_output(model, table[0]), target, 1e-15);
  finish(model);
}
END_TEST

static double final_outputs[MAX_ROWS];

static int stop_once_shrunk(SMORCH *state) {
  if (!state->examine_all) state->num_changed = 0;
  return 0;
}

static int keep_outputs(SMORCH *state) {
  memcpy(final_outputs, state->out, state->sz * sizeof(double));
  return 0;
}

START_TEST(a_run_stopped_with_rows_set_aside_reports_its_model) {
  pose(MAX_ROWS);
  settings.C = 1000;
  settings.hook = stop_once_shrunk;
  settings.finalhook = keep_outputs;
  SVM *model = smorch_train(&settings);
  ck_assert_uint_eq(settings.time, 2 * MAX_ROWS * settings.epoch); /* every epoch was full, so it had not converged */
  for (unsigned i = 0; i < MAX_ROWS; i++) ck_assert_double_eq_tol(final_outputs[i], svm_output(model, table[i]), 1e-8);
  finish(model);
}
END_TEST

static int tighten(SMORCH *state) {
  ck_assert_double_eq_tol(smorch_objective(state), state->objective, 1e-7);
  if (state->epoch == 1) state->tol = 1e-6;
  return 0;
}

START_TEST(a_hook_can_tighten_the_tolerance) {
  pose(200);
  settings.tol = 0.5;
  settings.hook = tighten;
  SVM *model = smorch_train(&settings);
  unsigned on_margin = 0;
  for (unsigned i = 0; i < model->sz; i++) {
    if (model->alpha[i] == settings.C) continue;
    ck_assert_double_eq_tol(svm_output(model, model->x[i]), model->y[i], 1e-6);
    on_margin++;
  }
  ck_assert_uint_gt(on_margin, 0);
  finish(model);
}
END_TEST

static double fails_between_rows(double *u, double *v, double aux, int dim) {
  return u[0] == v[0] ? svm_kernel_gauss(u, v, aux, dim) : NAN;
}

static int must_not_run(SMORCH *state) { ck_abort_msg("finalhook ran at epoch %u", state->epoch); }

START_TEST(a_refusal_in_mid_run_leaves_nothing_behind) {
  pose(20);
  settings.kernel = fails_between_rows;
  settings.finalhook = must_not_run;
  ck_assert_ptr_null(smorch_train(&settings));
  ck_assert(warnings == 1 && !settings.alpha && !settings.y && !settings.nonzero && !settings.nonbound_node);
  finish(NULL);
}
END_TEST

static SVM *read_text(const char *text) {
  FILE *file = fopen("model", "w");
  ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
  count_warnings();
  return svm_read("model");
}

static const struct {
  const char *text, *message;
} damaged[] = {
    {"", "line 1: the file ends"},
    {"0\n1.5\n1\n0\n1\n1\n1 1 2\n", "line 2: the number of support vectors"},
    {"0\n1\n-1\n0\n1\n1\n1 1 2\n", "line 3: the number of inputs"},
    {"0\n1\n1\n0,5\n1\n1\n1 1 2\n", "line 4: the bias"},
    {"0\n1\n1\n0\n1\nnan\n1 1 2\n", "line 6: the kernel code"},
    {"0\r\n1\r\n1\r\n0\r\n1\r\n1\r\n1 1 %n\r\n", "line 7: part of a support vector should be a number, not \"%n\""},
    {"0\n4000000000\n2000000000\n0\n1\n1\n1 1 2", "line 7: the file ends"},
};

START_TEST(a_damaged_file_is_refused_with_its_line_and_cause) {
  ck_assert_ptr_null(read_text(damaged[_i].text));
  ck_assert_int_eq(warnings, 1);
  ck_assert_msg(strstr(last_warning, damaged[_i].message), "%s", last_warning);
}
END_TEST

START_TEST(an_edited_file_still_reads) {
  SVM *model = read_text("\xEF\xBB\xBF"
                         "1\r\n1\r\n1\r\n0x1p-1\r\n+1\r\n0\r\n2\t9 3");
  double at = 5;
  ck_assert_double_eq(svm_output(model, &at), 29.5);
  ck_assert_int_eq(warnings, 0);
  svm_destroy(model);
}
END_TEST

START_TEST(a_model_that_cannot_be_saved_leaves_the_old_file) {
  svm_destroy(read_text("0 0 1 0.25 1 0"));
  SVM broken = {.xdim = 1, .sz = 3, .kernel = svm_kernel_linear};
  ck_assert_int_eq(svm_write(&broken, "model"), 1);
  SVM *model = svm_read("model");
  ck_assert_double_eq(model->b, 0.25);
  svm_destroy(model);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, an_unreachable_goal_ends_with_a_warning_and_a_feasible_model, 0, 8);
  tcase_add_loop_test(tests, a_constant_target_needs_no_support_vectors, 0, 3);
  tcase_add_test(tests, a_run_stopped_with_rows_set_aside_reports_its_model);
  tcase_add_test(tests, a_hook_can_tighten_the_tolerance);
  tcase_add_test(tests, a_refusal_in_mid_run_leaves_nothing_behind);
  tcase_add_loop_test(tests, a_damaged_file_is_refused_with_its_line_and_cause, 0, sizeof damaged / sizeof *damaged);
  tcase_add_test(tests, an_edited_file_still_reads);
  tcase_add_test(tests, a_model_that_cannot_be_saved_leaves_the_old_file);
}
