/* Data sets and series at their edges. */
#include "tests/support/suite.h"

#include <limits.h>
#include <math.h>
#include <nodelib.h>
#include <string.h>

static int errors;

static void count_error(char *text) { (void)text, errors++; }

static void count_errors(void) {
  ulog_redirect_fp(ULOG_ERROR, NULL);
  ulog_redirect_hook(ULOG_ERROR, count_error);
}

START_TEST(a_value_has_six_decimals_exactly_when_they_read_back) {
  SERIES *series = series_create();
  char line[400], plain[400];
  series->y_width = 0, series->offset = 0;
  for (int i = 0; i < 20000; i++) {
    double value = ldexp(noise(), (int)noise_below(60) - 20);
    snprintf(plain, sizeof plain, "%f", value);
    series_append_val(series, i % 2 ? value : strtod(plain, NULL));
  }
  ck_assert_int_eq(series_write_ascii(series, "values"), 0);

  FILE *file = fopen("values", "r");
  int wrong = !fgets(line, sizeof line, file);
  for (unsigned i = 0; i < array_size(series->data); i++) {
    double value = series_get_x(series, i, 0);
    snprintf(plain, sizeof plain, "%f\n", value);
    wrong += !fgets(line, sizeof line, file) || strtod(line, NULL) != value ||
             (strtod(plain, NULL) == value && strcmp(line, plain) != 0);
  }
  ck_assert_int_eq(wrong, 0);
  fclose(file);
  series_destroy(series);
}
END_TEST

START_TEST(the_largest_window_does_not_wrap_round) {
  SERIES *series = series_create();
  for (int i = 0; i < 10; i++) series_append_val(series, i);
  series->x_width = series->x_delta = series->y_width = series->y_delta = UINT_MAX;
  count_errors();
  ck_assert_uint_eq(series_get_num_pat(series), 0);
  ck_assert_uint_eq(series_get_pat_size(series), UINT_MAX);
  ck_assert_ptr_null(series_get_y_pat(series, 0));
  ck_assert_int_eq(errors, 1);
  series_destroy(series);
}
END_TEST

START_TEST(a_queue_takes_the_pattern_that_it_pushes_out) {
  DSM_FIFO *queue = dsm_fifo(1, 1, 1);
  double x = 1, y = 2;
  dsm_fifo_new_pattern(queue, &x, &y);
  for (int i = 0; i < 3; i++) dsm_fifo_new_pattern(queue, dsm_fifo_method.y(queue, 0), dsm_fifo_method.x(queue, 0));
  ck_assert(*dsm_fifo_method.x(queue, 0) == 2 && *dsm_fifo_method.y(queue, 0) == 1);
  dsm_destroy_fifo(queue);
}
END_TEST

START_TEST(a_file_changed_but_not_initiated_is_never_overrun) {
  FILE *out = fopen("bytes", "w");
  fputs("abcdef", out);
  fclose(out);
  DSM_FILE *file = dsm_file("bytes");
  file->type = SL_U_CHAR;
  ck_assert_int_eq(dsm_file_initiate(file), 0);
  file->step = UINT_MAX;
  count_errors();
  ck_assert(*dsm_file_y(file, 0) == 'c' && !dsm_file_y(file, 1) && errors == 1);
  dsm_destroy_file(file);
}
END_TEST

START_TEST(null_and_impossible_arguments_give_one_error_each) {
  DSM_MATRIX huge = {NULL, NULL, 1, 1, UINT_MAX};
  DATASET member = {&huge, &dsm_matrix_method}, all = {dsm_union(), &dsm_union_method};
  dsm_union_add(all.instance, &member);
  dsm_union_add(all.instance, &member);
  count_errors();
  dsm_union_add(all.instance, NULL);
  ck_assert(dataset_size(&all) == 0 && dataset_size(NULL) == 0 && !dsm_subset(NULL, 0, 1, 1));
  ck_assert(!dsm_fifo(UINT_MAX, UINT_MAX, UINT_MAX) && series_set_x(NULL, 0, 0, 1) == 1);
  ck_assert_int_eq(errors, 6);

  ck_assert(!dataset_destroy(NULL) && !dsm_destroy_matrix(NULL));
  series_destroy(NULL);
  dsm_destroy_file(NULL);
  dsm_destroy_union(all.instance);
  ck_assert_int_eq(errors, 6);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_value_has_six_decimals_exactly_when_they_read_back);
  tcase_add_test(tests, the_largest_window_does_not_wrap_round);
  tcase_add_test(tests, a_queue_takes_the_pattern_that_it_pushes_out);
  tcase_add_test(tests, a_file_changed_but_not_initiated_is_never_overrun);
  tcase_add_test(tests, null_and_impossible_arguments_give_one_error_each);
}
