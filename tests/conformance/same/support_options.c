/* get_options: every type, leftover words, and the exit statuses. */
#include <nodelib.h>

#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

static char letter, *title = "none";
static short small;
static unsigned mask;
static int count, flag = 5;
static long big;
static float gain;
static double rate, (*shape)(double) = sin;

static OPTION_SET_MEMBER shapes[] = {{"sin", sin}, {"cos", cos}, {NULL, NULL}};
static OPTION_SET shape_set = {&shape, shapes};

static int take_two(char **argv, int argc, OPTION *options, int *cargc, int opti, void *obj) {
  if (*cargc + 2 >= argc) return 1;
  printf("%s at %d of %d takes %s %s for %s\n", options[opti].name, *cargc, argc, argv[*cargc + 1], argv[*cargc + 2],
         (char *)obj);
  *cargc += 3;
  return 0;
}

static OPTION options[] = {{"-c", OPT_CHAR, &letter, "a letter"},
                           {"-s", OPT_SHORT, &small, "a short"},
                           {"-u", OPT_U_INT, &mask, "a mask"},
                           {"-n", OPT_INT, &count, "a count"},
                           {"-l", OPT_LONG, &big, "a long"},
                           {"-g", OPT_FLOAT, &gain, "a gain"},
                           {"rate", OPT_DOUBLE, &rate, "no dash"},
                           {"-t", OPT_STRING, &title, "a title"},
                           {"-f", OPT_SWITCH, &flag, "a switch"},
                           {"-shape", OPT_SET, &shape_set, "a shape"},
                           {"-two", OPT_OTHER, take_two, "a pair"},
                           {"-n", OPT_LONG, &big, "never reached"},
                           {NULL, OPT_NULL, NULL, NULL}};

static int parse(char **words, int rest) {
  int n = 0;
  while (words[n]) n++;
  return get_options(n, words, options, "About this program.", "owner", rest);
}

static void outcome(const char *label, char *first, char *second, int rest) {
  char *words[] = {"prog", first, second, NULL}, line[200] = "";
  int status, usage = 0;
  FILE *errors;

  fflush(stdout);
  if (fork() == 0) {
    if (freopen("errors.txt", "w", stderr)) parse(words, rest);
    exit(9);
  }
  wait(&status);
  errors = fopen("errors.txt", "r");
  while (fgets(line, sizeof line, errors)) {
    char end = 0;
    usage |= sscanf(line, "Usage: prog [ options %c", &end) == 1 && end == ']';
  }
  fclose(errors);
  printf("%s: exit %d, usage %d\n", label, WIFEXITED(status) ? WEXITSTATUS(status) : -1, usage);
}

int main(void) {
  char *every[] = {"prog", "-c",  "xyz",  "-s",    "-300", "-u",    "-1", "-n",   "4", "-n", "+010",   "-l",  "-70000",
                   "-g",   ".25", "rate", "-1e-3", "-t",   "-help", "-f", "-two", "a", "-n", "-shape", "cos", NULL};
  char *leftover[] = {"prog", "-f", "input.dat", "-f", NULL}, *nothing[] = {"prog", NULL};

  printf("returns %d\n", parse(every, 0));
  printf("%c %d %u %d %ld %g %g %s %d %g\n", letter, small, mask, count, big, gain, rate, title, flag, shape(0));
  printf("the string is the word itself %d\n", title == every[18]);
  printf("stops at %d", parse(leftover, 1));
  printf(" with flag %d\n", flag);
  printf("no words %d\n", parse(nothing, 0));

  outcome("help", "-help", NULL, 1);
  outcome("unknown", "-sha", "cos", 0);
  outcome("unknown with rest", "-n=3", NULL, 1);
  outcome("no value", "-n", NULL, 1);
  outcome("no such member", "-shape", "COS", 1);
  outcome("parser fails", "-two", "a", 1);
  return 0;
}
