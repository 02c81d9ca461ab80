/* One seed gives the same numbers, and leaves the C generator in the same state. */
#include <nodelib.h>

#include "probe.h"

static void position(const char *after) { printf("after %s the generator gives %ld\n", after, random()); }

int main(void) {
  int i, order[12];
  unsigned unsigned_order[7];

  tolerance(1e-14, 0);
  srandom(2024);
  for (i = 0; i < 4; i++) printf("range %.17g\n", random_range(-0.3, 1.7));
  printf("reversed %.17g\n", random_range(5, -5));
  printf("no width %.17g\n", random_range(2, 2));
  position("ranges");

  for (i = 0; i < 21; i++) printf("gauss %.17g\n", random_gauss());
  position("an odd number of normals");
  srandom(7);
  printf("the spare survives seeding %.17g\n", random_gauss());
  position("the spare");

  shuffle_indices(order, 12);
  for (i = 0; i < 12; i++) printf(" %d", order[i]);
  position("a shuffle");
  shuffle_unsigned_indices(unsigned_order, 7);
  for (i = 0; i < 7; i++) printf(" %u", unsigned_order[i]);
  position("an unsigned shuffle");
  shuffle_indices(order, 1);
  position("a shuffle of one");
  shuffle_indices(order, 0);
  shuffle_indices(order, -1);
  shuffle_unsigned_indices(unsigned_order, 0);
  position("empty shuffles");
  return 0;
}
