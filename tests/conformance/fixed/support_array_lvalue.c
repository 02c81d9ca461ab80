/* array_access can be assigned to, and a bad index changes nothing. */
#include <nodelib.h>

#include "probe.h"

static int errors;

static void count_error(char *text) {
  (void)text;
  errors++;
}

int main(void) {
  ARRAY *a = array_create(2, double);

  ulog_redirect_hook(ULOG_ERROR, count_error);
  array_append(a, 1, double);
  array_append(a, 2, double);
  array_access(a, 0, double) = 0.5;
  check("assignment", array_fast_access(a, 0, double) == 0.5 && errors == 0);
  array_access(a, 2, double) = 9;
  array_access(a, -1, double) = 9;
  check("bad indices are reported", errors == 2);
  check("and harmless", array_size(a) == 2 && *array_first_addr(a, double) == 0.5 && *array_last_addr(a, double) == 2);
  array_destroy(a);
  return 0;
}
