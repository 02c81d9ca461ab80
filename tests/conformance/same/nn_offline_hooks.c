/* What hooks see and may change, and a data set that serves every pattern from one buffer. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 2311 };
static unsigned calls;
static double trace;

static unsigned rows(void *self) {
  (void)self;
  return ROWS;
}
static unsigned two(void *self) {
  (void)self;
  return 2;
}

static double *made_input(void *self, unsigned index) {
  double *buffer = self;
  buffer[0] = sin(0.37 * index);
  buffer[1] = cos(1.1 * index);
  return buffer;
}

static double *made_target(void *self, unsigned index) {
  double *buffer = (double *)self + 2;
  buffer[0] = sin(0.37 * index) * cos(1.1 * index);
  buffer[1] = 0.5 * cos(1.1 * index);
  return buffer;
}

/* The trace depends on the order of the calls. A non-zero result must not stop anything. */
static int watch_values(NN *nn) {
  trace += cos(++calls) * (nn->x[1] + nn->layers[1].x[2] + nn->layers[1].y[0] + nn->y[1] + nn->t[0]);
  return 1;
}

static int watch_gradient(NN *nn) {
  trace += cos(++calls) * (nn->dy[0] + nn->layers[1].dx[1] + *nn->grads[3] + nn->links[1]->du[1][2]);
  *nn->grads[3] = 1000;
  return -1;
}

static int learn(NN *nn) {
  unsigned k;
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] -= 0.02 * *nn->grads[k];
  return calls++;
}

static int draw(NN *nn) {
  trace += nn->x[0] * (random() % 5);
  return calls++;
}

static void report(const char *label, NN *nn, double error) {
  double g[32];
  printf("%s calls %u\n", label, calls);
  show("error", error);
  show("trace", trace);
  nn_get_grads(nn, g);
  show_all("gradient", g, nn->numweights);
  calls = 0, trace = 0;
}

int main(void) {
  DATASET_METHOD method = {rows, two, two, made_input, made_target};
  double buffer[4];
  DATASET *set = dataset_create(&method, buffer);
  NN *nn = nn_create("2 4 2");
  unsigned k;

  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  for (k = 0; k < nn->numweights; k++) *nn->weights[k] = probe_noise();
  tolerance(1e-8, 1e-10);
  report("no hook", nn, nn_offline_grad(nn, set, NULL));
  report("values", nn, nn_offline_test(nn, set, watch_values));
  report("values under grad", nn, nn_offline_grad(nn, set, watch_values));
  report("gradients", nn, nn_offline_grad(nn, set, watch_gradient));
  report("learning", nn, nn_offline_grad(nn, set, learn));
  report("afterwards", nn, nn_offline_grad(nn, set, NULL));
  srandom(11);
  nn->info.subsample = 0.9;
  report("drawing", nn, nn_offline_grad(nn, set, draw));
  nn_destroy(nn);
  dataset_destroy(set);
  return 0;
}
