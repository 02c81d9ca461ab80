/* Levenberg-Marquardt on a plain OPTIMIZER finds NIST's certified parameters from the second starting point. */
#include <nodelib.h>

#include "probe.h"

enum { MOST = 8 };
typedef double Model(double x, double *slope); /* the prediction, and its derivative by each parameter */
static double b[MOST], g[MOST], certified[MOST], xs[64], ys[64];
static unsigned size, count;
static Model *model;

static double misra1a(double x, double *slope) {
  slope[0] = 1 - exp(-b[1] * x), slope[1] = b[0] * x * exp(-b[1] * x);
  return b[0] * slope[0];
}

static double thurber(double x, double *slope) {
  double below = 1 + x * (b[4] + x * (b[5] + x * b[6])), y = (b[0] + x * (b[1] + x * (b[2] + x * b[3]))) / below;
  int k;
  for (k = 0; k < 7; k++) slope[k] = (k < 4 ? pow(x, k) : -y * pow(x, k - 3)) / below;
  return y;
}

static double mgh09(double x, double *slope) {
  double below = x * x + x * b[2] + b[3], y = b[0] * (x * x + x * b[1]) / below;
  slope[0] = (x * x + x * b[1]) / below, slope[1] = b[0] * x / below, slope[2] = -y * x / below, slope[3] = -y / below;
  return y;
}

static double squares(void *gradient) {
  double sum = 0, slope[MOST];
  unsigned i, k;
  for (k = 0; gradient && k < size; k++) g[k] = 0;
  for (i = 0; i < count; i++) {
    double miss = model(xs[i], slope) - ys[i];
    sum += miss * miss;
    for (k = 0; gradient && k < size; k++) g[k] += 2 * miss * slope[k];
  }
  return sum;
}
static double func(void *obj) { return squares(NULL); }
static double grad(void *obj) { return squares(g); }

static void fit(const char *file, Model *chosen) {
  FILE *in = fopen(sample_path("DATA", file), "r");
  OPTIMIZER opt = OPTIMIZER_DEFAULT;
  double *bp[MOST], *gp[MOST];
  char line[256];
  unsigned number = 0, k, good = 1;

  size = count = 0, model = chosen;
  while (in && fgets(line, sizeof line, in))
    if (++number > 60)
      count += sscanf(line, "%lf %lf", &ys[count], &xs[count]) == 2;
    else
      size += sscanf(line, " b%*d = %*f %lf %lf", &b[size], &certified[size]) == 2;
  if (in) fclose(in);

  for (k = 0; k < size; k++) bp[k] = &b[k], gp[k] = &g[k], g[k] = 0;
  opt.size = size, opt.weights = bp, opt.grads = gp, opt.funcf = func, opt.gradf = grad;
  opt.engine = opt_levenberg_marquardt, opt.min_epochs = opt.max_epochs = 500;
  optimize(&opt);
  for (k = 0; k < size; k++) good &= fabs(b[k] / certified[k] - 1) < 1e-5;
  check(file, size && good);
}

int main(void) {
  fit("Misra1a.dat", misra1a);
  fit("Thurber.dat", thurber);
  fit("MGH09.dat", mgh09);
  return 0;
}
