/* get_options at the ends of each integer type, and the summary that display_options prints. */
#include "tests/support/suite.h"

#include <nodelib/misc.h>

static struct {
  short s;
  unsigned short us;
  int i;
  unsigned u;
  long l;
  unsigned long ul;
} set;

static OPTION integers[] = {{"-s", OPT_SHORT, &set.s, NULL}, {"-us", OPT_U_SHORT, &set.us, NULL},
                            {"-i", OPT_INT, &set.i, NULL},   {"-u", OPT_U_INT, &set.u, NULL},
                            {"-l", OPT_LONG, &set.l, NULL},  {"-ul", OPT_U_LONG, &set.ul, NULL},
                            {NULL, OPT_NULL, NULL, NULL}};

static void parse(char *name, char *value) { get_options(3, (char *[]){"prog", name, value}, integers, NULL, NULL, 0); }

START_TEST(the_extreme_values_fit) {
  parse("-s", "-32768");
  parse("-us", "+65535");
  parse("-i", "2147483647");
  parse("-u", "-2147483648");
  parse("-l", "-9223372036854775808");
  parse("-ul", "18446744073709551615");
  ck_assert(set.s == SHRT_MIN && set.us == USHRT_MAX && set.i == INT_MAX && set.u == 2147483648U);
  ck_assert(set.l == LONG_MIN && set.ul == ULONG_MAX);
}
END_TEST

static char *refused[][2] = {
    {"-s", "32768"},
    {"-s", "-32769"},
    {"-us", "65536"},
    {"-us", "-32769"},
    {"-u", "4294967296"},
    {"-l", "9223372036854775808"},
    {"-ul", "18446744073709551616"},
    {"-i", "+-1"},
    {"-i", "++1"},
    {"-i", "-"},
    {"-i", ""},
    {"-i", "1 "},
    {"-i", "0x10"},
};

START_TEST(anything_else_is_a_usage_error) {
  ck_assert_ptr_nonnull(freopen("errors", "w", stderr));
  parse(refused[_i][0], refused[_i][1]);
}
END_TEST

START_TEST(the_summary_aligns_wraps_and_shows_values) {
  int count = 3, on = 1;
  double rate = 0.5;
  char *title = NULL;
  void *chosen = &rate, *stray = NULL;
  OPTION_SET_MEMBER members[] = {{"count", &count}, {"rate", &rate}, {NULL, NULL}};
  OPTION_SET known = {&chosen, members}, unknown = {&stray, members};
  OPTION options[] = {
      {"-n", OPT_INT, &count, "how many times to go round, in a sentence that is too long to fit on one line"},
      {"-rate", OPT_DOUBLE, &rate, "100%s"},
      {"-t", OPT_STRING, &title, NULL},
      {"-v", OPT_SWITCH, &on, "two\nlines"},
      {"-a", OPT_SET, &known, "which"},
      {"-b", OPT_SET, &unknown, NULL},
      {NULL, OPT_NULL, NULL, NULL}};

  char text[1000] = "";
  FILE *summary = freopen("summary", "w+", stderr);
  ck_assert_ptr_nonnull(summary);
  display_options("prog", options, "Does %s.");
  ck_assert(fseek(summary, 0, SEEK_SET) == 0 && fread(text, 1, sizeof text - 1, summary) > 0);
  ck_assert_str_eq(text, "Usage: prog [ options ]\n"
                         "Does %s.\n"
                         "  -n     how many times to go round, in a sentence that is too long to fit\n"
                         "         on one line (3)\n"
                         "  -rate  100%s (0.5)\n"
                         "  -t     (\"(NULL)\")\n"
                         "  -v     two\n"
                         "         lines (ON)\n"
                         "  -a     which [count | rate] (rate)\n"
                         "  -b     [count | rate] (unknown)\n");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, the_extreme_values_fit);
  tcase_add_loop_exit_test(tests, anything_else_is_a_usage_error, 1, 0, sizeof refused / sizeof *refused);
  tcase_add_test(tests, the_summary_aligns_wraps_and_shows_values);
}
