/* Runs the sunspots example and reads what it prints. */
#include "tests/support/suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char report[8192];

static int run(const char *argument) {
  char command[128];
  snprintf(command, sizeof command, "\"$SUNSPOTS\" %s 2>&1", argument);
  FILE *pipe = popen(command, "r");
  ck_assert_ptr_nonnull(pipe);
  report[fread(report, 1, sizeof report - 1, pipe)] = '\0';
  int status = pclose(pipe);
  ck_assert_msg(WIFEXITED(status), "%s", report);
  return WEXITSTATUS(status);
}

struct row {
  double training, first_test, second_test, weights;
};

static struct row row_of(const char *model) {
  struct row row;
  const char *line = strstr(report, model);
  ck_assert_msg(line, "%s", report);
  ck_assert_int_eq(
      sscanf(line + strlen(model), "%lf %lf %lf %lf", &row.training, &row.first_test, &row.second_test, &row.weights),
      4);
  return row;
}

static void write_wave(int count, double level, double amplitude) {
  FILE *file = fopen("wave.txt", "w");
  for (int i = 0; i < count; i++) fprintf(file, "%.9g\n", level + amplitude * (sin(0.5 * i) + 0.05 * noise()));
  fclose(file);
}

START_TEST(sunspot_figures_are_the_known_ones) {
  ck_assert_int_eq(run(""), 0);
  ck_assert(strstr(report, "1712-1920") && strstr(report, "1921-1955") && strstr(report, "1956-1979"));
  struct row linear = row_of("by nn_solve"), plain = row_of("by nn_train"), thin = row_of("with weight elimination");
  ck_assert_double_eq(linear.first_test, 0.130);
  ck_assert_double_eq(linear.second_test, 0.368);
  ck_assert_double_eq(linear.weights, 13);
  ck_assert_double_eq(plain.weights, 113);
  ck_assert_double_lt(plain.training, linear.training);
  ck_assert_double_le(thin.first_test, 0.12);
  ck_assert_double_le(thin.weights, 20);
}
END_TEST

START_TEST(a_series_far_from_zero_is_forecast_too) {
  write_wave(60, -5000, 3);
  ck_assert_int_eq(run("wave.txt"), 0);
  ck_assert_double_lt(row_of("by nn_solve").first_test, 0.05);
  ck_assert_double_lt(row_of("with weight elimination").first_test, 0.05);
}
END_TEST

START_TEST(an_unusable_series_gets_a_message) {
  ck_assert_int_eq(run("absent.txt"), 1);
  ck_assert_ptr_nonnull(strstr(report, "absent.txt"));
  write_wave(20, 0, 1);
  ck_assert_int_eq(run("wave.txt"), 1);
  ck_assert_ptr_nonnull(strstr(report, "too short"));
  write_wave(60, 7, 0);
  ck_assert_int_eq(run("wave.txt"), 1);
  ck_assert_ptr_nonnull(strstr(report, "must vary"));
  FILE *file = fopen("table.txt", "w");
  for (int i = 0; i < 60; i++) fprintf(file, "%g %g\n", noise(), noise());
  fclose(file);
  ck_assert_int_eq(run("table.txt"), 1);
  ck_assert_ptr_nonnull(strstr(report, "rising time"));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, sunspot_figures_are_the_known_ones);
  tcase_add_test(tests, a_series_far_from_zero_is_forecast_too);
  tcase_add_test(tests, an_unusable_series_gets_a_message);
}
