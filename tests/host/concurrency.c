/* The host's threads use the library at once, and each gets what it would get alone. */
#include "tests/host/jobs.h"
#include "tests/host/process.h"
#include "tests/support/suite.h"

#include <nodal.h>
#include <pthread.h>
#include <string.h>

enum { THREADS = 4 };

struct task {
  void (*body)(int thread);
  int thread;
};

static pthread_barrier_t start;

static void *run_task(void *task) {
  pthread_barrier_wait(&start);
  ((struct task *)task)->body(((struct task *)task)->thread);
  return NULL;
}

static void run_together(void (*body)(int thread)) {
  pthread_t threads[THREADS];
  struct task tasks[THREADS];
  pthread_barrier_init(&start, NULL, THREADS);
  for (int i = 0; i < THREADS; i++) {
    tasks[i] = (struct task){body, i};
    ck_assert_int_eq(pthread_create(&threads[i], NULL, run_task, &tasks[i]), 0);
  }
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

static int jobs[THREADS];
static double results[THREADS];

static void do_own_job(int thread) { results[thread] = run_job(jobs[thread], thread); }

/* Four of each job, then a mixture. These are the process's first calls, so they also race to set things up. */
START_TEST(different_models_train_at_once) {
  openblas_set_num_threads(2);
  for (int i = 0; i < THREADS; i++) jobs[i] = _i < JOBS ? _i : i % JOBS;
  run_together(do_own_job);
  ck_assert_int_eq(openblas_get_num_threads(), 2);
  for (int i = 0; i < THREADS; i++) ck_assert(results[i] == run_job(jobs[i], i));
}
END_TEST

enum { ROWS = 6000, FITTED_ROWS = 60, INPUTS = 3 };

static const nodal_model *shared_model;
static struct samples data;
static struct answers {
  double first, y[ROWS], deviations[ROWS], jacobians[ROWS * INPUTS];
  char saved[1 << 16];
} answers[THREADS + 1];

static void ask_everything(int thread) {
  struct answers *own = &answers[thread];
  size_t size = 0;
  for (int i = 0; i < 200; i++) EXPECT(!nodal_predict(shared_model, 1, data.x, &own->first));
  EXPECT(!nodal_predict(shared_model, ROWS, data.x, own->y));
  EXPECT(!nodal_predict_deviations(shared_model, ROWS, data.x, own->deviations));
  EXPECT(!nodal_predict_jacobians(shared_model, ROWS, data.x, own->jacobians));
  EXPECT(!nodal_model_to_bytes(shared_model, own->saved, sizeof own->saved, &size));
  nodal_model *copy = NULL;
  EXPECT(!nodal_model_copy(shared_model, &copy));
  nodal_model_free(copy);
}

START_TEST(one_model_predicts_on_many_threads) {
  data = new_samples(ROWS, INPUTS, 1);
  nodal_model *model = NULL;
  ck_assert(!nodal_mlp_new(3, (size_t[]){INPUTS, 6, 1}, &model) && !nodal_model_set_members(model, 2));
  ck_assert(!nodal_fit(model, FITTED_ROWS, data.x, data.targets, NULL));
  shared_model = model;
  run_together(ask_everything);
  ask_everything(THREADS);
  for (int i = 0; i < THREADS; i++) ck_assert_mem_eq(&answers[i], &answers[THREADS], sizeof *answers);
  nodal_model_free(model);
  free(data.x);
}
END_TEST

static void fail_in_own_way(int thread) {
  char name[] = {'a', 'b', 's', 'e', 'n', 't', (char)('0' + thread), 0};
  nodal_model *model = NULL;
  EXPECT(nodal_model_load(name, &model) == NODAL_ERROR_FILE);
  pthread_barrier_wait(&start);
  EXPECT(strstr(nodal_last_error(), name));
}

START_TEST(each_thread_has_its_own_last_error) {
  run_together(fail_in_own_way);
  ck_assert_ptr_null(strstr(nodal_last_error(), "absent"));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, different_models_train_at_once, 0, JOBS + 1);
  tcase_add_test(tests, one_model_predicts_on_many_threads);
  tcase_add_test(tests, each_thread_has_its_own_last_error);
}
