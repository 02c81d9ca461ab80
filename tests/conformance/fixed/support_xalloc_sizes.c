/* xrecalloc keeps data, and impossible sizes fail properly. */
#include <nodelib.h>

#include "probe.h"

int main(void) {
  volatile size_t huge = (size_t)-1;
  int *numbers = xmalloc(2 * sizeof(int));

  ulog_threshold = ULOG_FATAL;
  numbers[0] = 11;
  numbers[1] = 22;
  numbers = xrecalloc(numbers, 500, sizeof(int));
  check("xrecalloc keeps the old part", numbers[0] == 11 && numbers[1] == 22);
  check("xrecalloc zeroes the new part", numbers[2] == 0 && numbers[499] == 0);

  xalloc_fail_on_null = 0;
  numbers[0] = 11;
  check("a product that overflows", xcalloc(huge / 4 + 2, 4) == NULL);
  check("a size that overflows", xmalloc(huge - 7) == NULL);
  check("a failed resize leaves the block", xrealloc(numbers, huge - 7) == NULL && numbers[0] == 11);
  check("an array with no dimensions", allocate_array(0, sizeof(int)) == NULL);
  check("a negative extent", allocate_array(2, sizeof(int), 3, -1) == NULL);
  xfree(numbers);
  return 0;
}
