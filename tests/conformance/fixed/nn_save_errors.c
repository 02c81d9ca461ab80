/* A writer that returns 0 has written a readable file. */
#include <nodelib.h>

#include <signal.h>
#include <sys/resource.h>

#include "probe.h"

extern char *nn_weight_fmt;

static int reloads(NN *nn) {
  NN *copy = nn_write(nn, "net") ? NULL : nn_read("net");
  int good = copy && copy->numweights == nn->numweights && *copy->weights[1] == *nn->weights[1];
  if (copy) nn_destroy(copy);
  return good;
}

int main(void) {
  struct rlimit usual, tight;
  NN *nn = nn_create("2 2");
  int results[3];

  ulog_threshold = ULOG_FATAL;
  nn_link(nn, "0 -l-> 1");
  nn_init(nn, 1);
  *nn->weights[1] = 0.75;

  /* A file size limit stands in for a full disk. */
  signal(SIGXFSZ, SIG_IGN);
  getrlimit(RLIMIT_FSIZE, &usual);
  tight = usual, tight.rlim_cur = 40;
  setrlimit(RLIMIT_FSIZE, &tight);
  results[0] = nn_write(nn, "net"), results[1] = nn_write_verbose(nn, "net"), results[2] = nn_write_binary(nn, "net");
  setrlimit(RLIMIT_FSIZE, &usual);
  check("text reports a failed write", results[0] == 1);
  check("verbose reports a failed write", results[1] == 1);
  check("binary reports a failed write", results[2] == 1);

  nn_link(nn, "0 # the inputs\n -s-> 1");
  nn->links[1]->a[0] = nn->links[1]->a[1] = 1;
  check("a link format of two lines", reloads(nn));
  nn_destroy(nn);

  nn = nn_create("2 2");
  nn_link(nn, "0 -l-> 1");
  nn_init(nn, 1);
  nn_weight_fmt = "%.200e";
  check("a very wide weight format", reloads(nn));
  nn_destroy(nn);
  return 0;
}
