/* Parent and child both go on after fork, whatever the parent's other threads were doing. */
#include "tests/host/jobs.h"
#include "tests/host/process.h"
#include "tests/support/suite.h"

#include <nodelib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>
#if WITH_GNN
#include <libgnn.h>
#endif

enum { HOSTS_BLAS_THREADS = 2, PATIENCE = 60 };

static pid_t fork_with_alarm(void) {
  pid_t child = fork();
  if (child == 0) signal(SIGALRM, SIG_DFL), alarm(PATIENCE);
  return child;
}

START_TEST(parent_and_child_get_the_same_results) {
  double expected = run_jobs(1), parents = run_jobs(2);
  pid_t child = fork_with_alarm();
  if (child == 0) {
    int threads = count_threads();
    EXPECT(run_jobs(1) == expected && count_threads() > threads);
    exit(0); /* runs the library's destructors, which must not wait for the parent's threads */
  }
  ck_assert(run_jobs(2) == parents);
  ck_assert(ends_well(child));
}
END_TEST

static pid_t forked_in_hook = -1;

static int fork_once(NN *nn) {
  (void)nn;
  if (forked_in_hook < 0) forked_in_hook = fork_with_alarm();
  return 0;
}

START_TEST(a_hook_may_fork) {
  double expected = run_job(NODELIB_JOB, 1), rows[] = {0, 1, 1, 0, 2, 2};
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, 1, 1, 3));
  NN *nn = nn_create("1 1");
  nn_link(nn, "0 -l-> 1");
  double error = nn_offline_grad(nn, set, NULL);
  EXPECT(nn_offline_grad(nn, set, fork_once) == error);
  if (forked_in_hook == 0) _exit(run_job(NODELIB_JOB, 1) != expected);
  ck_assert(ends_well(forked_in_hook));
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
}
END_TEST

static atomic_bool done;

static void *repeat(void *activity) {
  while (!done) (*(void (**)(void))activity)();
  return NULL;
}

static void threaded_passes(void) {
  enum { ROWS = 300, INPUTS = 300 };
  static double *rows;
  if (!rows) rows = new_samples(ROWS, INPUTS + 1, 1).x;
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, INPUTS, 1, ROWS));
  NN *nn = nn_create("%d 100 1", INPUTS);
  EXPECT(nn_link(nn, "0 -l-> 1") && nn_link(nn, "1 -l-> 2"));
  double first = nn_offline_grad(nn, set, NULL);
  EXPECT(first > 0 && nn_offline_grad(nn, set, NULL) == first);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
}

/* Small problems, so that much of the time goes on OpenBLAS's own bookkeeping. */
static void decompositions(void) {
  enum { N = 40 };
  double a[N * N], s[N], v[N * N];
  for (int i = 0; i < N * N; i++) a[i] = 1 + i * i % 17;
  svd(a, s, v, N, N);
  EXPECT(s[0] > N);
}

static void look_up_names(void) { EXPECT(nn_find_actfunc("tanh") && nn_find_netfunc("linear")); }
static void track_blocks(void) { _xfree(_xmalloc(1)); }
static void change_hooks(void) { ulog_add_shutdown_hook(track_blocks), ulog_remove_shutdown_hook(track_blocks); }

#if WITH_GNN
static void draw_weights(void) {
  gnn_node *node = gnn_weight_new(30, 30);
  EXPECT(gnn_weight_init(node) == 0);
  gnn_node_destroy(node);
}
#endif

/* Each uses some state that the whole process shares. */
static void (*activities[])(void) = {
    threaded_passes, decompositions, look_up_names, track_blocks, change_hooks,
#if WITH_GNN
    draw_weights,
#endif
};

START_TEST(the_child_can_do_what_another_thread_was_doing) {
  openblas_set_num_threads(HOSTS_BLAS_THREADS);
  activities[_i]();
  pthread_t other;
  ck_assert_int_eq(pthread_create(&other, NULL, repeat, &activities[_i]), 0);
  for (int i = 0; i < (activities[_i] == decompositions ? 150 : 20); i++) {
    usleep(500);
    pid_t child = fork_with_alarm();
    if (child == 0) {
      EXPECT(openblas_get_num_threads() == HOSTS_BLAS_THREADS);
      activities[_i]();
      _exit(0);
    }
    ck_assert(ends_well(child));
  }
  done = 1;
  pthread_join(other, NULL);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, parent_and_child_get_the_same_results);
  tcase_add_test(tests, a_hook_may_fork);
  /* AddressSanitizer's own allocator can be left locked by such a fork. */
  int count = SANITIZED ? 0 : sizeof activities / sizeof *activities;
  tcase_add_loop_test(tests, the_child_can_do_what_another_thread_was_doing, 0, count);
}
