/* svd for every shape and rank, whichever way svd_original is set. */
#include <nodelib.h>
#include <string.h>
#include <unistd.h>

#include "probe.h"

extern int svd_original;
enum { ROOM = 100 };

static double column_product(const double *m, unsigned rows, unsigned cols, unsigned i, unsigned j) {
  double sum = 0;
  unsigned k;
  for (k = 0; k < rows; k++) sum += m[k * cols + i] * m[k * cols + j];
  return sum;
}

static void decompose(const char *label, unsigned rows, unsigned cols, int zero_column) {
  double a[ROOM], u[ROOM], v[ROOM] = {0}, s[ROOM];
  unsigned i, j, k, good = 1;

  probe_fill(a, ROOM, 2);
  probe_fill(s, ROOM, 2);
  for (i = 0; zero_column && i < rows; i++) a[i * cols] = 0;
  memcpy(u, a, sizeof a);
  svd(u, s, v, rows, cols);
  good &= !memcmp(u + rows * cols, a + rows * cols, (ROOM - rows * cols) * sizeof *a);
  for (i = 0; i < rows; i++)
    for (j = 0; j < cols; j++) {
      double sum = 0;
      for (k = 0; k < cols; k++) sum += u[i * cols + k] * s[k] * v[j * cols + k];
      good &= close_to(sum, a[i * cols + j], 1e-12);
    }
  for (i = 0; i < cols; i++) {
    good &= s[i] >= 0 && (i == 0 || s[i] <= s[i - 1]) && (i < rows || s[i] == 0);
    for (j = 0; j < cols; j++) {
      good &= close_to(column_product(v, cols, cols, i, j), i == j, 1e-12);
      good &= close_to(column_product(u, rows, cols, i, j), i == j && i < rows, 1e-12);
    }
  }
  check(label, good);
}

int main(void) {
  double broken[] = {1, 2, 3, 4, NAN, 6, 7, 8, 10}, s[3];

  alarm(10);
  for (svd_original = 1; svd_original >= 0; svd_original--) {
    printf("svd_original %d\n", svd_original);
    decompose("tall", 7, 3, 0);
    decompose("one column", 5, 1, 0);
    decompose("singular", 4, 4, 1);
    decompose("wide", 3, 6, 0);
    decompose("one row", 1, 4, 0);
  }
  svd_original = 0;
  svd(broken, s, NULL, 3, 3);
  check("NaN in, NaN out", isnan(s[0]) && isnan(s[2]));
  return 0;
}
