/* An option's value is exact or a usage error, and help text is taken literally. */
#include <nodelib.h>

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

static short small;
static int count;
static long big;
static double rate;

static int stays_put(char **argv, int argc, OPTION *options, int *cargc, int opti, void *obj) {
  (void)argv, (void)argc, (void)options, (void)cargc, (void)opti, (void)obj;
  return 0;
}

static OPTION options[] = {{"-s", OPT_SHORT, &small, "a short"},  {"-n", OPT_INT, &count, "a count"},
                           {"-l", OPT_LONG, &big, "a long"},      {"-r", OPT_DOUBLE, &rate, "in % of all"},
                           {"-o", OPT_OTHER, stays_put, "stuck"}, {"-z", OPT_NULL, NULL, "no type"},
                           {NULL, OPT_NULL, NULL, NULL}};

static int status_of(OPTION *table, char *name, char *value) {
  char *words[] = {"prog", name, value, NULL};
  int status;
  if (fork() == 0) {
    alarm(2);
    if (freopen("errors.txt", "w", stderr)) get_options(value ? 3 : 2, words, table, NULL, NULL, 0);
    _exit(9);
  }
  wait(&status);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static int printed(const char *text) {
  char all[4000] = "";
  FILE *file = fopen("errors.txt", "r");
  int found = fread(all, 1, sizeof all - 1, file) && strstr(all, text);
  fclose(file);
  return found;
}

int main(void) {
  char *words[] = {"prog", "-l", "-9000000000", NULL};
  OPTION no_help[] = {{"-n", OPT_INT, &count, NULL}, {NULL, OPT_NULL, NULL, NULL}};

  get_options(3, words, options, NULL, NULL, 0);
  check("a long has 64 bits", big == -9000000000L);
  check("1e3 is no integer", status_of(options, "-n", "1e3") == 1);
  check("a word is no integer", status_of(options, "-n", "ten") == 1);
  check("an empty word is no real", status_of(options, "-r", "") == 1);
  check("a decimal comma is no real", status_of(options, "-r", "0,5") == 1);
  check("too large for a short", status_of(options, "-s", "40000") == 1);
  check("a percent sign in help", status_of(options, "-help", NULL) == 0 && printed("in % of all"));
  check("NULL help", status_of(no_help, "-help", NULL) == 0);
  check("a parser that does not advance", status_of(options, "-o", NULL) == 1);
  check("an entry with no type", status_of(options, "-z", NULL) == 1);
  return 0;
}
