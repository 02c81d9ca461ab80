/* Fuzzes the format strings of nn_create and nn_link. The input is a net's format, then links, each after a "|". */
#include "tests/fuzz/net_checks.h"
#include "tests/fuzz/target.h"

#include <string.h>

/* A few digits can rightly ask for gigabytes of weights, so larger nets get no links. */
enum { MAX_LINKED_NODES = 24 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  ulog_threshold = ULOG_FATAL;
  char *text = strndup((const char *)bytes, size), *rest = text;
  NN *nn = nn_create("%s", strsep(&rest, "|"));
  size_t nodes = 0;
  for (unsigned i = 0; nn && i < nn->numlayers; i++) nodes += nn->layers[i].sz;
  if (nn && nodes <= MAX_LINKED_NODES) {
    while (rest) {
      unsigned before = nn->numlinks;
      int accepted = nn_link(nn, "%s", strsep(&rest, "|")) != NULL;
      REQUIRE(nn->numlinks == before + accepted);
    }
    for (unsigned i = 0; i < nn->numweights; i++) *nn->weights[i] = 0.1 * (i % 11) - 0.45;
    check_net(nn);
  } else {
    nn_destroy(nn);
  }
  free(text);
  return 0;
}
