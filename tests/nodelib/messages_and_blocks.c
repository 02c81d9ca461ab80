/* ulog and xalloc: unusual formats, hooks that call back, tracking mixed with plain calls, and threads. */
#include "tests/support/suite.h"

#include <errno.h>
#include <nodelib/misc.h>
#include <nodelib/ulog.h>
#include <nodelib/xalloc.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

static char heard[4000];

static void remember(char *text) {
  strncat(heard, text, sizeof heard - strlen(heard) - 1);
  errno = 0;
}

static void listen_to_everything(void) {
  ulog_threshold = ULOG_DEBUG;
  for (int level = 0; level < ULOG_MSG_TYPES; level++) {
    ulog_redirect_fp(level, NULL);
    ulog_redirect_hook(level, remember);
  }
}

static const struct {
  int level;
  const char *format, *text;
} formats[] = {
    {ULOG_WARN, "", "\n"},
    {ULOG_WARN, "%tfirst", "first\n"},
    {ULOG_WARN, "a\n%tb", "a\nb\n"},
    {ULOG_WARN, "%%%tb %%t %%m", "%\nb %t %m\n"},
    {ULOG_WARN, "100%", "100%\n"},
    {ULOG_ERROR, "%tb", "(f.c, 1) : \n         : b\n"},
    {ULOG_PRINT, "a%tsecond", "a%tsecond"},
    {ULOG_INFO, "%td", "-5"},
};

START_TEST(escapes_follow_the_level) {
  listen_to_everything();
  nodal_ulog("f.c", 1, formats[_i].level, formats[_i].format, (ptrdiff_t)-5);
  ck_assert_str_eq(heard, formats[_i].text);
}
END_TEST

START_TEST(a_message_leaves_errno_alone) {
  listen_to_everything();
  errno = EDOM;
  uerror("anything");
  int after = errno;
  ck_assert_int_eq(after, EDOM);
}
END_TEST

static void quote(char *text) {
  uprint("<");
  uprint("%s>", text);
}

START_TEST(a_hook_may_send_messages) {
  listen_to_everything();
  ulog_redirect_hook(ULOG_WARN, quote);
  uwarn("inner %s", "%s");
  ck_assert_str_eq(heard, "<inner %s\n>");
}
END_TEST

static void fail_again(void) { ufatal("second"); }
static void exit_with_verdict(void) { _exit(strcmp(heard, "first\nsecond\n") == 0 ? 42 : 0); }

START_TEST(a_shutdown_hook_that_fails_runs_once) {
  listen_to_everything();
  ulog_no_prefix = 1;
  ulog_add_shutdown_hook(fail_again);
  ulog_add_shutdown_hook(exit_with_verdict);
  ufatal("first");
}
END_TEST

START_TEST(an_overflowing_array_is_fatal) {
  listen_to_everything();
  allocate_array(3, sizeof(double), INT_MAX, INT_MAX, INT_MAX);
}
END_TEST

START_TEST(four_dimensions_are_contiguous_and_inside_the_block) {
  short ****a = allocate_array(4, sizeof(short), 3, 1, 5, 7), *next = a[0][0][0];
  ck_assert_uint_eq((size_t)next % XALLOC_MAX_ALIGN, 0);
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 5; j++, next += 7) ck_assert_ptr_eq(a[i][0][j], next);
  ck_assert_ptr_eq(next, (char *)a + xmemsize(a));
  deallocate_array(a);
}
END_TEST

START_TEST(regrown_bytes_are_zeroed) {
  char *text = xrecalloc(xrealloc(xstrdup("abcdef"), 2), 7, 1);
  ck_assert_mem_eq(text, "ab\0\0\0\0", 7);
  xfree(text);
}
END_TEST

static int reported(const char *text) {
  heard[0] = 0;
  xalloc_report();
  return strstr(heard, text) != NULL;
}

START_TEST(a_record_follows_its_block_through_plain_calls) {
  listen_to_everything();
  void *block = xrealloc(_xmalloc(11), 654321);
  ck_assert(reported("654321 bytes"));
  block = _xrealloc(block, 22);
  ck_assert(reported(" 22 bytes"));
  deallocate_array(block);
  ck_assert(reported("live blocks: 0"));
}
END_TEST

START_TEST(tracking_calls_leave_other_pointers_alone) {
  listen_to_everything();
  char *plain = xstrdup("kept"), local = 0;
  _xfree(plain);
  _xfree(&local);
  ck_assert_ptr_null(_xrealloc(plain, 100));
  ck_assert_ptr_nonnull(strstr(heard, "not a tracked block"));
  ck_assert_str_eq(plain, "kept");
  xfree(plain);
}
END_TEST

enum { THREADS = 4, ROUNDS = 2000 };

static void never_runs(void) {}

static void *allocate_and_complain(void *unused) {
  for (int round = 0; round < ROUNDS; round++) {
    void *plain = xmalloc(round), *tracked = _xcalloc(3, 5);
    ulog_add_shutdown_hook(never_runs);
    uwarn("one %s%tin two lines", "message");
    ulog_remove_shutdown_hook(never_runs);
    _xfree(_xrealloc(tracked, 1 + round));
    xfree(plain);
  }
  return unused;
}

START_TEST(threads_keep_counts_and_messages_whole) {
  FILE *log = fopen("log", "w+");
  ck_assert_ptr_nonnull(log);
  listen_to_everything();
  ulog_redirect_hook(ULOG_WARN, NULL);
  ulog_redirect_fp(ULOG_WARN, log);
  size_t used = xmemused();
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) ck_assert_int_eq(pthread_create(&threads[i], NULL, allocate_and_complain, NULL), 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  ck_assert_uint_eq(xmemused(), used);
  ck_assert(reported("8000 to allocate, 8000 to resize, 8000 to free; live blocks: 0"));

  char expected[] = "one message\nin two lines\n", message[sizeof expected] = "";
  int whole = 0;
  ck_assert_int_eq(fseek(log, 0, SEEK_SET), 0);
  while (fread(message, sizeof message - 1, 1, log)) whole += strcmp(message, expected) == 0;
  ck_assert_int_eq(whole, THREADS * ROUNDS);
  fclose(log);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, escapes_follow_the_level, 0, sizeof formats / sizeof *formats);
  tcase_add_test(tests, a_message_leaves_errno_alone);
  tcase_add_test(tests, a_hook_may_send_messages);
  tcase_add_exit_test(tests, a_shutdown_hook_that_fails_runs_once, 42);
  tcase_add_exit_test(tests, an_overflowing_array_is_fatal, 1);
  tcase_add_test(tests, four_dimensions_are_contiguous_and_inside_the_block);
  tcase_add_test(tests, regrown_bytes_are_zeroed);
  tcase_add_test(tests, a_record_follows_its_block_through_plain_calls);
  tcase_add_test(tests, tracking_calls_leave_other_pointers_alone);
  tcase_add_test(tests, threads_keep_counts_and_messages_whole);
}
