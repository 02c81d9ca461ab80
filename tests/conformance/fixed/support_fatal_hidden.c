/* FATAL and ABORT end the process even when their text is not shown. */
#include <nodelib.h>

#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

static void leave_with_5(void) { _exit(5); }

static int status_of(int level, void (*shutdown_hook)(void)) {
  int status;
  if (fork() == 0) {
    ulog_threshold = ULOG_MSG_TYPES;
    ulog_never_dump = 1;
    if (shutdown_hook) ulog_add_shutdown_hook(shutdown_hook);
    ulog(level, "hidden");
    _exit(0);
  }
  wait(&status);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(void) {
  check("FATAL exits", status_of(ULOG_FATAL, NULL) == 1);
  check("FATAL runs the hooks", status_of(ULOG_FATAL, leave_with_5) == 5);
  check("ABORT exits", status_of(ULOG_ABORT, leave_with_5) == 2);
  return 0;
}
