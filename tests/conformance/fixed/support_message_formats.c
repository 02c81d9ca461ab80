/* Early silencing, continuation lines with no prefix, and nested messages. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static char heard[2000];
static int messages;

static void listen_to(char *text) {
  snprintf(heard, sizeof heard, "%s", text);
  messages++;
}

static int noisy(void) {
  udebug("hidden by the threshold");
  return 4;
}

int main(void) {
  if (!freopen("errors.txt", "w", stderr)) return 1;
  ulog_redirect_fp(ULOG_WARN, NULL);
  ulog_redirect_hook(ULOG_WARN, listen_to);
  ulog_redirect_hook(ULOG_ERROR, listen_to);

  uwarn("first.%tsecond.");
  check("a level can be silenced before the first message", ftell(stderr) == 0);
  check("%t keeps the text before it", strcmp(heard, "first.\nsecond.\n") == 0);

  ulog(ULOG_WARN, "result %d", noisy());
  check("an argument may send a message", strcmp(heard, "result 4\n") == 0);

#line 5 "top%done.c"
  uerror("%d", 7);
  check("a percent sign in the file name", strcmp(heard, "(top%done.c, 5) : 7\n") == 0);
  return 0;
}
