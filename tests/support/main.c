#define _GNU_SOURCE
#include "suite.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static unsigned long long noise_state = 1;

void seed_noise(unsigned long long seed) { noise_state = seed * 0x9E3779B97F4A7C15ULL + 1; }

double noise(void) {
  noise_state = noise_state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (double)(noise_state >> 11) / 0x1p52 - 1;
}

size_t noise_below(size_t limit) { return (size_t)((noise() + 1) / 2 * (double)limit); }

void fill_noise(double *values, size_t count, double scale) {
  for (size_t i = 0; i < count; i++) values[i] = scale * noise();
}

double relative_error(const double *actual, const double *expected, size_t count) {
  double difference = 0, magnitude = 0;
  for (size_t i = 0; i < count; i++) {
    if (isnan(actual[i] - expected[i])) return INFINITY;
    difference = fmax(difference, fabs(actual[i] - expected[i]));
    magnitude = fmax(magnitude, fabs(expected[i]));
  }
  return difference / (1 + magnitude);
}

static void enter_empty_folder(void) {
  char name[] = "test-XXXXXX";
  ck_assert(mkdtemp(name) && chdir(name) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

int main(int argc, char **argv) {
  char scratch[] = "/tmp/nodal-tests-XXXXXX";
  if (argc < 1 || !mkdtemp(scratch) || chdir(scratch) != 0) return EXIT_FAILURE;

  Suite *suite = suite_create(basename(argv[0]));
  TCase *tests = tcase_create("all");
  tcase_set_timeout(tests, 100); /* a guard against hangs, with room for sanitizers and emulators */
  tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
  add_tests(tests);
  suite_add_tcase(suite, tests);

  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
