/* A host that does not link the library loads and unloads a plugin that does. */
#include "tests/host/jobs.h"
#include "tests/host/process.h"
#include "tests/support/suite.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

static int library_is_loaded(void) {
  void *handle = dlopen("libnodal.so.1", RTLD_NOW | RTLD_NOLOAD);
  return handle && dlclose(handle) == 0;
}

/* Failed calls leave messages in storage that belongs to the thread. */
static void fail_once(void *plugin) {
  int (*load)(const char *, void **) = (int (*)(const char *, void **))dlsym(plugin, "nodal_model_load");
  void *model = NULL;
  EXPECT(load("absent", &model) != 0);
}

static double load_run_and_unload(void) {
  void *plugin = dlopen(getenv("PLUGIN"), RTLD_NOW);
  ck_assert_msg(plugin, "%s", dlerror());
  ck_assert(library_is_loaded());
  double result = ((double (*)(int))dlsym(plugin, "run_jobs"))(1);
  fail_once(plugin);
  ck_assert_int_eq(dlclose(plugin), 0);
  ck_assert(!library_is_loaded());
  return result;
}

/* A thread that has been joined can stay in the kernel's list for a moment. */
static int settled_threads(int expected) {
  for (int i = 0; i < 1000 && count_threads() > expected; i++) usleep(1000);
  return count_threads();
}

static void *idle(void *nothing) { return nothing; }

START_TEST(unloading_leaves_nothing_behind) {
  pthread_t first; /* with which ThreadSanitizer starts one of its own */
  int threads = count_threads() + THREAD_SANITIZED, files = count_open_files();
  ck_assert(pthread_create(&first, NULL, idle, NULL) == 0 && pthread_join(first, NULL) == 0);

  double expected = load_run_and_unload();
  size_t in_use[5];
  for (int i = 0; i < 5; i++) {
    ck_assert(load_run_and_unload() == expected);
    ck_assert_int_le(settled_threads(threads), threads);
    ck_assert_int_eq(count_open_files(), files);
    in_use[i] = mallinfo2().uordblks;
  }
  /* Loading OpenBLAS alone costs 32 bytes each time. AddressSanitizer finds leaks that are smaller still. */
  ck_assert_uint_le(in_use[4], in_use[2] + 2 * 32);
}
END_TEST

START_TEST(the_host_can_fork_afterwards) {
  load_run_and_unload();
  pid_t child = fork();
  if (child == 0) _exit(0);
  ck_assert(ends_well(child));
}
END_TEST

static pthread_barrier_t meeting;

static void *use_and_linger(void *plugin) {
  ((double (*)(int))dlsym(plugin, "run_jobs"))(1);
  fail_once(plugin);
  pthread_barrier_wait(&meeting);
  pthread_barrier_wait(&meeting);
  return NULL;
}

START_TEST(a_thread_that_used_the_library_can_outlive_it) {
  void *plugin = dlopen(getenv("PLUGIN"), RTLD_NOW);
  pthread_t user;
  pthread_barrier_init(&meeting, NULL, 2);
  ck_assert(plugin && pthread_create(&user, NULL, use_and_linger, plugin) == 0);
  pthread_barrier_wait(&meeting);
  dlclose(plugin);
  ck_assert(!library_is_loaded());
  pthread_barrier_wait(&meeting);
  pthread_join(user, NULL);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, unloading_leaves_nothing_behind);
  tcase_add_test(tests, the_host_can_fork_afterwards);
  tcase_add_test(tests, a_thread_that_used_the_library_can_outlive_it);
}
