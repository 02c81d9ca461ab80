/* Values and derivatives of the error functions, where NODElib 1.31.2 has them right. */
#include <nodelib.h>

#include "probe.h"

typedef double Error(double, double, double *, double *);

/* Prints the value and the first `derivatives` derivatives. */
static void row(const char *name, Error *error, double output, double target, unsigned derivatives) {
  double result[3];
  result[0] = error(output, target, &result[1], &result[2]);
  printf("%s %g %g", name, output, target);
  show_all("", result, 1 + derivatives);
}

int main(void) {
  const double gap[] = {-300, -2.5, -1, -0.999, -0.25, 0, 0.5, 1, 1.5, 20};
  const double output[] = {-3, 1e-12, 0.01, 0.4, 0.93, 1.5};
  unsigned i;

  for (i = 0; i < 10; i++) {
    row("quadratic", opt_err_quadratic, 2 + gap[i], 2, 2);
    row("logistic", opt_err_logistic, 2 + gap[i], 2, 2);
    row("huber", opt_err_huber, 2 + gap[i], 2, 2);
  }
  tolerance(1e-7, 1e-11); /* 1 - (1 - 1e-8) is only good to eight digits */
  for (i = 0; i < 6; i++) {
    row("entropy", opt_err_cross_entropy, output[i], 0, 2);
    row("entropy", opt_err_cross_entropy, output[i], -2, 2);
    row("entropy", opt_err_cross_entropy, output[i], 0.3, 1);
    row("entropy", opt_err_cross_entropy, output[i], 1, 1);
    row("entropy", opt_err_cross_entropy, output[i], 4, 1);
    row("symmetric", opt_err_symmetric_cross_entropy, output[i], -1, 0);
    row("symmetric", opt_err_symmetric_cross_entropy, output[i], 0.2, 0);
    row("symmetric", opt_err_symmetric_cross_entropy, output[i], 3, 0);
  }
  return 0;
}
