/* The allocator and multi-dimensional arrays. */
#include <nodelib.h>

#include "probe.h"

static int aligned(const void *block) { return (size_t)block % 16 == 0; }

int main(void) {
  void *(*allocate)(size_t) = xmalloc;
  void (*release)(void *) = xfree;
  size_t before = xmemused();
  char *text = xstrdup("seven c"), ***cube;
  int i, j, k, in_order = 1, *numbers = xcalloc(5, sizeof(int));
  double **table, *flat;
  void *block = allocate(1000);

  printf("sizes %zu %zu %zu\n", xmemsize(text), xmemsize(numbers), xmemsize(block));
  printf("counted %d, aligned %d\n", xmemused() >= before + 1028, aligned(text) && aligned(numbers));
  printf("zeroed %d %d\n", numbers[0], numbers[4]);
  text = xrealloc(text, 5000);
  printf("grown %zu [%s]\n", xmemsize(text), text);
  text = xrealloc(text, 3);
  printf("shrunk %zu [%.3s]\n", xmemsize(text), text);
  printf("size 0 frees %d\n", xrealloc(text, 0) == NULL);
  xcfree(numbers);
  release(block);

  block = xmalloc(0);
  printf("empty block %d %zu\n", block != NULL, xmemsize(block));
  xfree(block);
  block = xrealloc(NULL, 9);
  numbers = xrecalloc(NULL, 3, sizeof(int));
  printf("from NULL %zu %zu %d\n", xmemsize(block), xmemsize(numbers), numbers[2]);
  xcfree(block);
  xfree(numbers);

  flat = allocate_array(1, sizeof(double), 6);
  flat[5] = 1;
  xfree(flat);

  table = allocate_array(2, sizeof(double), 3, 5);
  for (i = 0; i < 15; i++) table[0][i] = i;
  show_all("last row", table[2], 5);
  printf("elements aligned %d\n", aligned(table[0]));
  deallocate_array(table);

  cube = allocate_array(3, 1, 3, 2, 5);
  for (i = 0; i < 3; i++)
    for (j = 0; j < 2; j++)
      for (k = 0; k < 5; k++) in_order &= &cube[i][j][k] == cube[0][0] + (i * 2 + j) * 5 + k;
  printf("row-major %d\n", in_order);
  xfree(cube);

  table = allocate_array(2, sizeof(double), 4, 0);
  printf("extent 0 %d\n", table != NULL);
  deallocate_array(table);
  printf("all given back %d\n", xmemused() == before);
  return 0;
}
