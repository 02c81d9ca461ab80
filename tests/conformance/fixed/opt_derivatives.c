/* Error functions agree with their own finite differences and stay finite at the edges. */
#include <nodelib.h>

#include "probe.h"

typedef double Error(double, double, double *, double *);

static int consistent(Error *error, double output, double target) {
  const double h = 1e-6;
  double first, second, first_up, first_down, unused;
  double rise = error(output + h, target, &first_up, &unused) - error(output - h, target, &first_down, &unused);
  error(output, target, &first, &second);
  return close_to(first, rise / (2 * h), 1e-6) && close_to(second, (first_up - first_down) / (2 * h), 1e-6);
}

static int gives(Error *error, double output, double target, double value, double first, double second) {
  double d1, d2, e = error(output, target, &d1, &d2);
  return close_to(e, value, 1e-6) && close_to(d1, first, 1e-6) && close_to(d2, second, 1e-6);
}

int main(void) {
  Error *entropy = opt_err_cross_entropy, *symmetric = opt_err_symmetric_cross_entropy;

  check("entropy derivatives", consistent(entropy, 0.4, 1) && consistent(entropy, 0.7, 0.2));
  check("symmetric derivatives", consistent(symmetric, 0.4, 1) && consistent(symmetric, -0.3, -1));
  check("output equal to a soft target", gives(entropy, 0.5, 0.5, log(2), 0, 4));
  check("right and saturated at 0", gives(entropy, 0, 0, 0, 1, 1));
  check("right and saturated at 1", gives(entropy, 1, 1, 0, -1, 1));
  check("wrong and saturated at 0", gives(entropy, 0, 1, -log(1e-8), -1e8, 1e16));
  check("wrong and saturated at 1", gives(entropy, 1, 0, -log(1e-8), 1e8, 1e16));
  check("right, with an output whose square underflows", gives(entropy, 1e-200, 0, 0, 1, 1));
  check("saturated tanh output", gives(symmetric, -1, -1, 0, 0.5, 0.25));
  check("logistic far from the target", gives(opt_err_logistic, -1000, 0, 1000 - log(2), -1, 0));
  return 0;
}
