/* What <nodelib.h> alone provides, what it leaves free, and the support constants and layouts. */
#include <nodelib.h>

#if defined HUGE_VAL || defined CLOCKS_PER_SEC || defined STDIN_FILENO || defined bool
#error "<nodelib.h> must not include math.h, time.h, unistd.h or stdbool.h"
#endif

/* This would clash with string.h. */
static int strtok = 3;

static INLINE int first_of(int count, ...) {
  va_list args;
  int value;
  va_start(args, count);
  value = va_arg(args, int);
  va_end(args);
  return value;
}

static void use_system_headers(void) {
  ptrdiff_t gap = 2;
  srandom(1);
  fprintf(stdout, "system %d %d %d %d %d\n", atoi("12"), UCHAR_MAX, first_of(1, 5), (int)gap, strtok);
}

#include "probe.h"

#define FIELD(type, name) printf("%s.%s at %zu\n", #type, #name, offsetof(struct type, name))

int main(void) {
  const char *about = NODELIB_USER NODELIB_HOST NODELIB_UNAME NODELIB_DATE NODELIB_COMPILER NODELIB_COPYRIGHT;
  enum SL_TYPE last = SL_OTHER;

  use_system_headers();
  printf("version %.5s strings %d extensions %d\n", NODELIB_VERSION, about != NULL, NL_EXTENSIONS);
  printf("RANDOM_MAX %d\n", RANDOM_MAX);
  printf("levels %d %d %d %d %d %d %d of %d\n", ULOG_DEBUG, ULOG_INFO, ULOG_PRINT, ULOG_WARN, ULOG_ERROR, ULOG_FATAL,
         ULOG_ABORT, ULOG_MSG_TYPES);
  printf("globals %d %d %d %d\n", ulog_threshold, ulog_never_dump, ulog_no_prefix, xalloc_fail_on_null);
  printf("unsigned %d %d %d %d\n", OPT_U_CHAR, OPT_U_SHORT, OPT_U_INT, OPT_U_LONG);
  printf("signed %d %d %d %d\n", OPT_S_CHAR, OPT_S_SHORT, OPT_S_INT, OPT_S_LONG);
  printf("plain %d %d %d %d\n", OPT_CHAR, OPT_SHORT, OPT_INT, OPT_LONG);
  printf("others %d %d %d %d %d %d %d\n", OPT_NULL, OPT_FLOAT, OPT_DOUBLE, OPT_STRING, OPT_SWITCH, OPT_SET, OPT_OTHER);
  printf("enumerators %d %d %d %d\n", SL_STRING, SL_SWITCH, SL_SET, last);
  printf("sizes %zu %zu %zu %zu %zu\n", sizeof(OPTION), sizeof(OPTION_SET), sizeof(OPTION_SET_MEMBER), sizeof(LIST),
         sizeof(LIST_NODE));
  FIELD(OPTION, name);
  FIELD(OPTION, type);
  FIELD(OPTION, ptr);
  FIELD(OPTION, help);
  FIELD(OPTION_SET, dest);
  FIELD(OPTION_SET, members);
  FIELD(OPTION_SET_MEMBER, name);
  FIELD(OPTION_SET_MEMBER, value);
  FIELD(LIST, head);
  FIELD(LIST, tail);
  FIELD(LIST, count);
  FIELD(LIST_NODE, next);
  FIELD(LIST_NODE, prev);
  FIELD(LIST_NODE, data);
  FIELD(SCAN, delims);
  FIELD(SCAN, whites);
  FIELD(SCAN, comments);
  printf("basenames [%s] [%s] [%s]\n", simple_basename("a/b/c.d"), simple_basename("plain"), simple_basename("a/"));
  nodelib_version(); /* hidden at the default threshold */
  return 0;
}
