/* nn_create refuses a bad shape. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  static char *shapes[] = {"2 0 1", "(2 0 3) 1", "() 2", "2 x 1", "2 -3",         "2 (3",
                           "2 3)",  "((2)) 1",   "",     "  ",    "2 4294967297", NULL};
  char label[64];
  unsigned k;

  ulog_threshold = ULOG_FATAL;
  for (k = 0; shapes[k]; k++) {
    snprintf(label, sizeof label, "<%s> is refused", shapes[k]);
    check(label, nn_create(shapes[k]) == NULL);
  }
  return 0;
}
