/* The host's settings are as it left them. Its locale has a suite of its own. */
#include "tests/host/jobs.h"
#include "tests/host/process.h"
#include "tests/support/suite.h"

#include <fenv.h>
#include <signal.h>

static void ignore(int number) { (void)number; }

struct signals {
  struct {
    void (*handler)(int);
    long flags, blocked;
  } each[NSIG];
};

static struct signals current_signals(void) {
  struct signals all = {0};
  sigset_t mask;
  sigprocmask(SIG_BLOCK, NULL, &mask);
  for (int i = 1; i < NSIG; i++) {
    struct sigaction action;
    if (sigaction(i, NULL, &action) != 0) continue; /* the C library keeps a few for itself */
    all.each[i].handler = action.sa_handler, all.each[i].flags = action.sa_flags;
    all.each[i].blocked = sigismember(&mask, i);
  }
  return all;
}

START_TEST(signal_handlers_and_mask_are_kept) {
  signal(SIGFPE, ignore), signal(SIGPIPE, ignore);
  sigset_t one;
  sigemptyset(&one), sigaddset(&one, SIGUSR2);
  sigprocmask(SIG_BLOCK, &one, NULL);
  struct signals before = current_signals();
  run_jobs(1);
  struct signals after = current_signals();
  ck_assert_mem_eq(&before, &after, sizeof before);
}
END_TEST

static int keeps_tiny_numbers(void) {
  volatile double tiny = 0x1p-1060;
  return tiny / 2 * 0x1p1000 == 0x1p-61;
}

START_TEST(the_floating_point_mode_is_kept) {
  ck_assert(keeps_tiny_numbers()); /* a library built for fast maths changes this as it loads */
  double nearest = run_jobs(1);
  ck_assert(keeps_tiny_numbers() && fegetround() == FE_TONEAREST && fegetexcept() == 0);

  fesetround(FE_UPWARD);
  double upward = run_jobs(1);
  ck_assert_int_eq(fegetround(), FE_UPWARD);
  ck_assert(upward != nearest && run_jobs(1) == upward); /* whichever thread takes which tile */
  fesetround(FE_TONEAREST);
  ck_assert(run_jobs(1) == nearest);
}
END_TEST

START_TEST(the_blas_setting_is_kept_and_changes_no_result) {
  double expected = run_jobs(1);
  for (int threads = 3; threads > 0; threads--) {
    openblas_set_num_threads(threads);
    ck_assert(run_jobs(1) == expected);
    ck_assert_int_eq(openblas_get_num_threads(), threads);
  }
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, signal_handlers_and_mask_are_kept);
  tcase_add_test(tests, the_floating_point_mode_is_kept);
  tcase_add_test(tests, the_blas_setting_is_kept_and_changes_no_result);
}
