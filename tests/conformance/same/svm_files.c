/* Reading models saved by NODElib 1.31.2, and the order of the numbers in a newly saved one. */
#include <nodelib.h>

#include "probe.h"

static void describe(SVM *svm) {
  double at[] = {0.3, -0.2, 0.6};
  unsigned i;

  printf("regression %u sz %u xdim %u kernel %s\n", svm->regression, svm->sz, svm->xdim,
         svm->kernel == svm_kernel_linear    ? "linear"
         : svm->kernel == svm_kernel_gauss   ? "gauss"
         : svm->kernel == svm_kernel_poly    ? "poly"
         : svm->kernel == svm_kernel_tanh    ? "tanh"
         : svm->kernel == svm_kernel_coulomb ? "coulomb"
                                             : "unknown");
  show("b", svm->b);
  show("aux", svm->aux);
  show_all("alpha", svm->alpha, svm->sz);
  show_all("y", svm->y, svm->sz);
  for (i = 0; i < svm->sz; i++) show_all("x", svm->x[i], svm->xdim);
  show("output", svm_output(svm, at));
  svm_destroy(svm);
}

static void show_numbers(const char *name) {
  FILE *fp = fopen(name, "r");
  char line[1024], *p, *end;

  while (fgets(line, sizeof line, fp)) {
    printf("line");
    for (p = line;; p = end) {
      double value = strtod(p, &end);
      if (end == p) break;
      printf(" %.12e", value);
    }
    printf("\n");
  }
  fclose(fp);
}

int main(void) {
  const char *names[] = {"classify-gauss.svm", "regress-poly.svm", "classify-tanh.svm", "classify-coulomb.svm"};
  double at[] = {0.3, -0.2, 0.6};
  FILE *both = fopen("stream", "w+");
  unsigned i;
  SVM *svm;

  for (i = 0; i < 4; i++) {
    svm = svm_read(sample_path("LEGACY_FILES", names[i]));
    printf("%s rewritten %d\n", names[i], svm_write(svm, "copy.svm"));
    show_numbers("copy.svm");
    if (i < 2) svm_write_fp(svm, both);
    describe(svm);
  }

  /* Several models in one stream, one in free layout, one with an unlisted kernel code and no rows. */
  fprintf(both, "1 2 1 -5e-1 3\t0\n\n2 9 .5\n-2 8\n1.5\n0 0 3 0.25 1 77\nZ");
  rewind(both);
  for (i = 0; i < 3; i++) describe(svm_read_fp(both));
  svm = svm_read_fp(both);
  printf("empty model sz %u linear %d\n", svm->sz, svm->kernel == svm_kernel_linear);
  show("output", svm_output(svm, at));
  svm_destroy(svm);
  fclose(both);

  /* A linear model saved by NODElib 1.31.2 carries the Coulomb code; the caller has to put the kernel back. */
  svm = svm_read(sample_path("LEGACY_FILES", "classify-linear.svm"));
  printf("code 4 reads as coulomb %d\n", svm->kernel == svm_kernel_coulomb);
  svm->kernel = svm_kernel_linear;
  describe(svm);
  return 0;
}
