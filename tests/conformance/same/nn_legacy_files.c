/* Nets saved by NODElib 1.31.2 load and compute the same outputs. */
#include <nodelib.h>

#include "probe.h"

static void report(const char *name) {
  NN *nn = nn_read(sample_path("LEGACY_FILES", name));
  double input[8];
  unsigned i, j;

  printf("%s in %u out %u", name, nn->numin, nn->numout);
  for (i = 0; i < nn->numlayers; i++)
    for (j = 0; j < nn->layers[i].numslabs; j++)
      printf(" %u:%s", nn->layers[i].slabs[j].sz, nn->layers[i].slabs[j].afunc->name);
  for (i = 0; i < nn->numlinks; i++) printf(" <%s> %u", nn->links[i]->format, nn->links[i]->numweights);
  printf("\n");
  for (i = 0; i < 3; i++) {
    for (j = 0; j < nn->numin; j++) input[j] = sin(1 + 3 * i + j);
    nn_forward(nn, input);
    show_all("y", nn->y, nn->numout);
  }
  nn_destroy(nn);
}

int main(void) {
  static const char *nets[] = {"mlp", "slabs", "locked", "recurrent"}, *forms[] = {"text", "verbose", "binary"};
  char name[64];
  unsigned n, f;

  for (n = 0; n < 4; n++)
    for (f = 0; f < 3; f++) {
      snprintf(name, sizeof name, "%s-%s.nn", nets[n], forms[f]);
      report(name);
    }
  report("xor.nn");
  report("classify.nn");
  report("dwjacob.nn");
  return 0;
}
