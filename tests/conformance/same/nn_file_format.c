/* The bytes that the three writers produce, explanatory comments aside, and what the reader accepts. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

extern char *nn_weight_fmt;

/* Prints up to `lines` data lines with their white space made visible. */
static FILE *dump(const char *name, unsigned lines) {
  FILE *file = fopen(name, "rb");
  char line[1024], *c;
  unsigned seen = 0;
  while (seen < lines && fgets(line, sizeof line, file)) {
    if (seen && line[0] == '#') continue;
    if (!strchr(line, '[') && (c = strstr(line, " #"))) strcpy(c, "\n");
    for (c = line; *c; c++) putchar(*c == ' ' ? '_' : *c == '\t' ? '~' : *c == '\n' ? '$' : *c);
    putchar('\n');
    seen++;
  }
  return file;
}

static NN *make(void) {
  NN *nn = nn_create("2 (1 1) 1");
  unsigned k;
  nn_link(nn, "0-q->(1 0)");
  nn_link(nn, "(1 0)  (1 1) -a-> 2");
  nn_link(nn, "(1 0) -c-> 2");
  nn_link(nn, "0 -d-> 1");
  nn_set_actfunc(nn, 1, 1, "exp(-x)");
  nn_set_actfunc(nn, 2, 0, "lin");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = (k - 7.0) / 8;
  nn_lock_link(nn, 1);
  return nn;
}

static void load(const char *label, const char *text) {
  double input[2] = {0.5, -1};
  FILE *file = fopen("in.nn", "wb");
  NN *nn;
  fputs(text, file);
  fclose(file);
  if (!(nn = nn_read("in.nn"))) {
    printf("%s refused\n", label);
    return;
  }
  nn_forward(nn, input);
  show(label, nn->y[0]);
  nn_destroy(nn);
}

int main(void) {
  double raw[32];
  FILE *file;
  NN *nn;

  ulog_threshold = ULOG_FATAL;
  nn_weight_fmt = "% .12e";
  printf("text %d\n", nn_write(nn = make(), "net")), nn_destroy(nn);
  fclose(dump("net", 99));
  nn_weight_fmt = "%.3f";
  printf("narrow %d\n", nn_write(nn = make(), "net")), nn_destroy(nn);
  fclose(dump("net", 99));
  printf("verbose %d\n", nn_write_verbose(nn = make(), "net")), nn_destroy(nn);
  fclose(dump("net", 99));
  printf("binary %d\n", nn_write_binary(nn = make(), "net")), nn_destroy(nn);
  file = dump("net", 12);
  show_all("payload", raw, fread(raw, sizeof *raw, 32, file));
  printf("bytes %ld\n", ftell(file));
  fclose(file);

  printf("no links %d\n", nn_write_binary(nn = nn_create("2 1"), "net"));
  fclose(dump("net", 99));
  printf("no folder %d %d %d\n", nn_write(nn, "no/net"), nn_write_verbose(nn, "no/net"), nn_write_binary(nn, "no/net"));
  printf("no file %d\n", !nn_read("absent"));
  nn_destroy(nn);

  load("bare", "#sn0.0:a\n2 1\nnone\nlin\n1\n0 --> 1\n1\n2 3 4");
  load("loose", "#sn0.0:a\n\n#c\n(2)(1)#c\nnone\n\nsin#c\n1 #c\n0 -l-> 1 #c\n1 +.2e1 #c\n\n3\n0x4 5 6\n");
  load("newer", "#sn1.7:a\n2 1\nnone\nlin\n1\n0 --> 1\n1\n2 3 inf\n");
  load("unlinked", "#sn0.0:b\n(2)(1)\nnone\ncos\n0\n");
  load("short", "#sn0.0:a\n2 1\nnone\nlin\n1\n0 --> 1\n1\n2 3\n");
  load("activation", "#sn0.0:a\n2 1\nnone\nrelu\n1\n0 --> 1\n1\n2 3 4\n");
  load("link", "#sn0.0:a\n2 1\nnone\nlin\n1\n0 --> 2\n1\n2 3 4\n");
  load("type", "#sn0.0:c\n2 1\nnone\nlin\n0\n");
  load("magic", "2 1\nnone\nlin\n0\n");
  load("empty", "");
  return 0;
}
