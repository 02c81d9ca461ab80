/* A short format may expand to any length. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

enum { SLABS = 3000 };

int main(void) {
  static char sizes[2 * SLABS + 1], sources[10 * SLABS + 1];
  NN_LINK *link;
  unsigned k;
  NN *nn;

  for (k = 0; k < SLABS; k++) {
    strcat(sizes, "1 ");
    sprintf(sources + strlen(sources), "(0 %u)", k);
  }
  nn = nn_create("(%s) 2", sizes);
  check("nn_create", nn && nn->layers[0].numslabs == SLABS && nn->numout == 2);
  link = nn_link(nn, "%s -a-> 1", sources);
  check("nn_link", link && nn_layerlist_len(link->source) == SLABS);
  check("the link keeps its text", link && strlen(link->format) == strlen(sources) + 7);
  check("nn_write", nn_write(nn, "long.nn") == 0);
  nn_destroy(nn);
  nn = nn_read("long.nn");
  check("nn_read of a long line", nn && nn_layerlist_len(nn->links[0]->source) == SLABS);
  if (nn) nn_destroy(nn);
  return 0;
}
