/* nn_solve against NIST's certified regressions. The digits wanted are those of LAPACK's dgelsd,
   less an allowance for rounding order. */
#include <nodelib.h>

#include "probe.h"

enum { MOST = 12 };

/* Reads "y x1 x2 ..." into (inputs, y). Missing inputs are further powers of x1. */
static int read_row(char *text, double *row, unsigned inputs) {
  char *end;
  unsigned k;
  row[inputs] = strtod(text, &end);
  if (end == text) return 0;
  for (k = 0; k < inputs; k++) {
    row[k] = strtod(text = end, &end);
    if (end == text) row[k] = row[k - 1] * row[0];
  }
  return 1;
}

static void regress(const char *file, double wanted) {
  FILE *in = fopen(sample_path("DATA", file), "r");
  double certified[MOST], rows[100 * MOST], digits = 15;
  unsigned size = 0, count = 0, number = 0, k;
  char line[256];
  DATASET *set;
  NN *nn;

  if (!in) check(file, 0), exit(0);
  while (fgets(line, sizeof line, in))
    if (++number > 60)
      count += read_row(line, rows + count * size, size - 1);
    else
      size += sscanf(line, " B%*d %lf", &certified[size]) == 1;
  fclose(in);

  set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, size - 1, 1, count));
  nn = nn_create("%d 1", size - 1);
  nn_link(nn, "0 -l-> 1");
  nn_set_actfunc(nn, 1, 0, "linear");
  if (nn_solve(nn, set, 0)) digits = 0;
  for (k = 0; k < size; k++) {
    double found = k ? nn->links[0]->u[0][k - 1] : nn->links[0]->a[0];
    digits = isfinite(found) ? fmin(digits, -log10(fabs(found / certified[k] - 1))) : 0;
  }
  snprintf(line, sizeof line, "%s: %.1f digits, %.1f wanted", file, digits, wanted);
  check(line, digits >= wanted);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
}

int main(void) {
  regress("Norris.dat", 11.5);
  regress("Longley.dat", 10);
  regress("Filip.dat", 5);
  regress("Wampler1.dat", 8.5);
  regress("Wampler2.dat", 9.5);
  regress("Wampler3.dat", 8.5);
  regress("Wampler4.dat", 7);
  regress("Wampler5.dat", 5);
  return 0;
}
