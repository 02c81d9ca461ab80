/* What every Check suite shares: its entry point and a seeded source of numbers. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each suite defines this. Every test runs in a process of its own, in an empty folder. */
void add_tests(TCase *tests);

/* Repeatable numbers that leave the C library's generator alone. */
void seed_noise(unsigned long long seed);
double noise(void); /* in [-1, 1) */
size_t noise_below(size_t limit);
void fill_noise(double *values, size_t count, double scale);

/* The largest difference, over 1 plus the largest expected magnitude. Infinite if either side holds a NaN. */
double relative_error(const double *actual, const double *expected, size_t count);

#ifdef __cplusplus
}
#endif

#endif
