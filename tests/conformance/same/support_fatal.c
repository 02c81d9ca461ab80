/* FATAL and ABORT: the text of a program's own message, hooks, and how the process ends. */
#include <nodelib.h>

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

static void first(void) { printf("first hook\n"); }
static void second(void) { printf("second hook\n"); }
static void removed(void) { printf("removed hook\n"); }
static void at_exit(void) { printf("exit handlers ran\n"); }

/* Shows spaces and newlines, so that the comparison sees them. */
static void echo(char *text) {
  printf("hook got ");
  for (; *text; text++) putchar(*text == '\n' ? '$' : *text == ' ' ? '_' : *text);
  printf("\n");
}

static void scenario(int which) {
  struct rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  atexit(at_exit);
  ulog_add_shutdown_hook(first);
  ulog_add_shutdown_hook(removed);
  ulog_add_shutdown_hook(second);
  ulog_add_shutdown_hook(first);
  ulog_remove_shutdown_hook(removed);
  ulog_redirect_fp(ULOG_FATAL, stdout);
  ulog_redirect_fp(ULOG_ABORT, stdout);
  ulog_redirect_hook(ULOG_FATAL, echo);
  ulog_no_prefix = which == 1;
  ulog_never_dump = which == 3;
  errno = ENOENT;
#line 700 "some/folder/fit.c"
  if (which == 0) ulog(ULOG_FATAL, "%d%% of %s%t%m\n%t%%t", 50, "%t");
  if (which == 1) ufatal("no prefix\n");
  if (which == 2) uabort("%.2f", 0.5);
  if (which == 3) ulog(ULOG_ABORT, "%s", "two newlines\n");
  _exit(9);
}

int main(void) {
  int which, status, evaluated = 0;

  ulog_redirect_fp(ULOG_DEBUG, stdout);
  ulog_redirect_hook(ULOG_INFO, echo);
  udebug("hidden %d", evaluated++);
  uinfo("hidden %d", evaluated++);
  printf("arguments evaluated %d\n", evaluated);

  for (which = 0; which < 4; which++) {
    fflush(stdout);
    if (fork() == 0) scenario(which);
    wait(&status);
    if (WIFEXITED(status))
      printf("exit %d\n", WEXITSTATUS(status));
    else
      printf("aborted %d\n", WTERMSIG(status) == SIGABRT);
  }
  return 0;
}
