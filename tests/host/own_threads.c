/* When the library starts threads, and how many. OpenBLAS is told to start none. */
#include "tests/host/jobs.h"
#include "tests/host/process.h"
#include "tests/support/suite.h"

#include <nodal.h>
#include <nodelib.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

static int threads_before;

static void *linger(void *nothing) {
  for (;;) pause();
  return nothing;
}

static void count_from_now(void) {
  /* ThreadSanitizer adds a thread of its own to the first. Neither is to take a signal. */
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  pthread_t first;
  ck_assert(pthread_create(&first, NULL, linger, NULL) == 0 && pthread_detach(first) == 0);
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  threads_before = count_threads();
}

static int threads_started(void) { return count_threads() - threads_before; }

static void take_gradient(unsigned rows) {
  struct samples data = new_samples(rows, 8, 1);
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrices(data.x, data.targets, 8, 1, rows));
  NN *nn = nn_create("8 32 1");
  ck_assert(nn_link(nn, "0 -l-> 1") && nn_link(nn, "1 -l-> 2") && nn_offline_grad(nn, set, NULL) > 0);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  free(data.x);
}

enum { FEW_ROWS = 100, MANY_ROWS = 12000 };

START_TEST(small_problems_start_none) {
  setenv("NODAL_NUM_THREADS", "4", 1);
  take_gradient(FEW_ROWS);
  struct samples data = new_samples(20, 2, 1);
  nodal_model *model = NULL;
  ck_assert(!nodal_mlp_new(3, (size_t[]){2, 3, 1}, &model) && !nodal_fit(model, 20, data.x, data.targets, NULL));
  ck_assert(!nodal_predict(model, 20, data.x, data.targets));
  nodal_model_free(model);
  free(data.x);
  ck_assert_int_eq(threads_started(), 0);
}
END_TEST

START_TEST(the_variable_sets_the_number) {
  setenv("NODAL_NUM_THREADS", (char[]){(char)('0' + _i), 0}, 1);
  take_gradient(MANY_ROWS);
  ck_assert_int_eq(threads_started(), _i - 1);
  run_job(NODAL_JOB, 1);
  ck_assert_int_eq(threads_started(), _i - 1);
}
END_TEST

/* The other suites rely on this. */
START_TEST(the_jobs_on_nets_are_large_enough_for_threads) {
  setenv("NODAL_NUM_THREADS", "2", 1);
  if (_i == SVM_JOB) return;
  run_job(_i, 1);
  ck_assert_int_eq(threads_started(), 1);
}
END_TEST

START_TEST(affinity_sets_the_default) {
  const char *const not_a_count[] = {"", "0", "-2", "many"};
  setenv("NODAL_NUM_THREADS", not_a_count[_i], 1);
  cpu_set_t allowed;
  ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
  for (int cpu = 0; CPU_COUNT(&allowed) > 1 + _i % 2; cpu++) CPU_CLR(cpu, &allowed);
  ck_assert_int_eq(sched_setaffinity(0, sizeof allowed, &allowed), 0);
  take_gradient(MANY_ROWS);
  ck_assert_int_eq(threads_started(), CPU_COUNT(&allowed) - 1);
}
END_TEST

START_TEST(they_take_none_of_the_hosts_signals) {
  setenv("NODAL_NUM_THREADS", "3", 1);
  take_gradient(MANY_ROWS);
  sigset_t one;
  sigemptyset(&one), sigaddset(&one, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &one, NULL);
  kill(getpid(), SIGUSR1); /* ends the process if any thread takes it */
  take_gradient(MANY_ROWS);
  ck_assert_int_eq(sigtimedwait(&one, NULL, &(struct timespec){0, 0}), SIGUSR1);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_checked_fixture(tests, count_from_now, NULL);
  tcase_add_test(tests, small_problems_start_none);
  tcase_add_loop_test(tests, the_variable_sets_the_number, 1, 4);
  tcase_add_loop_test(tests, the_jobs_on_nets_are_large_enough_for_threads, 0, JOBS);
  tcase_add_loop_test(tests, affinity_sets_the_default, 0, 4);
  tcase_add_test(tests, they_take_none_of_the_hosts_signals);
}
