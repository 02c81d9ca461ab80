/* A program survives its own messages, and each level has its documented form. */
#include <nodelib.h>

#include <errno.h>
#include <string.h>

#include "probe.h"

static char heard[2000];
static int messages;

static void listen_to(char *text) {
  snprintf(heard, sizeof heard, "%s", text);
  messages++;
}

static int was(const char *text) { return strcmp(heard, text) == 0; }

int main(void) {
  FILE *log = fopen("log.txt", "w+");
  char expected[200], logged[20] = "";
  int level;

  for (level = ULOG_DEBUG; level <= ULOG_ERROR; level++) ulog_redirect_hook(level, listen_to);
  ulog_redirect_fp(ULOG_PRINT, log);

  uprint("%d items", 3);
  check("PRINT is plain", was("3 items"));
  ulog(ULOG_PRINT, "%5000d", 1);
  check("a long message", ftell(log) == 5007);
  rewind(log);
  check("the stream gets it too", fread(logged, 1, 7, log) == 7 && strcmp(logged, "3 items") == 0);

  uinfo("hidden");
  udebug("hidden");
  check("INFO and DEBUG are hidden by default", messages == 2);
  ulog_threshold = ULOG_DEBUG;
  uinfo("shown");
  check("INFO is plain", was("shown"));

  errno = EACCES;
  uwarn("cannot open %s: %m", "a%m");
  snprintf(expected, sizeof expected, "cannot open a%%m: %s\n", strerror(EACCES));
  check("WARN has %m, a newline and no prefix", was(expected));

#line 90 "src/fit.c"
  uerror("bad%tworse");
  check("ERROR has the prefix", was("(fit.c, 90) : bad\n            : worse\n"));
  udebug("step\n");
  check("DEBUG has the prefix", was("(fit.c, 92) : step\n"));
  ulog_no_prefix = 1;
  uerror("bare");
  check("the prefix can be dropped", was("bare\n"));

  messages = 0;
  ulog(ULOG_MSG_TYPES, "unknown level");
  check("an unknown level is one ERROR", messages == 1);
  ulog_redirect_hook(ULOG_WARN, NULL);
  uwarn("not heard");
  check("a hook can be removed", messages == 1);
  ulog_redirect_fp(ULOG_PRINT, stdout);
  fclose(log);
  return 0;
}
