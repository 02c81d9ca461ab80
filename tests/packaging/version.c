/* Prints the version of the library, provided that the header agrees with it. */
#include <nodal.h>

#include <stdio.h>
#include <string.h>

int main(void) {
  char numbers[40];
  snprintf(numbers, sizeof numbers, "%d.%d.%d", NODAL_VERSION_MAJOR, NODAL_VERSION_MINOR, NODAL_VERSION_PATCH);
  if (strcmp(numbers, NODAL_VERSION) != 0 || strcmp(numbers, nodal_version()) != 0) return 1;
  puts(numbers);
  return 0;
}
