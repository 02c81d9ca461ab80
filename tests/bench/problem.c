#include "problem.h"

#include <math.h>
#include <time.h>

void require(int condition, const char *what) {
  if (condition) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(EXIT_FAILURE);
}

double *doubles(size_t count) { return xcalloc(count + 1, sizeof(double)); }

double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static double uniform(void) { return 2 * drand48() - 1; }

struct problem make_problem(const char *shape, int patterns) {
  struct problem p = {.patterns = patterns};
  for (char *rest = (char *)shape; *rest && p.layers < MAX_LAYERS; rest += *rest == '-')
    p.sizes[p.layers++] = strtol(rest, &rest, 10);
  require(p.layers > 1 && p.sizes[p.layers - 1] > 0 && patterns > 0, "reading a shape and a count");
  p.inputs = p.sizes[0], p.outputs = p.sizes[p.layers - 1];
  p.x = doubles((size_t)patterns * p.inputs), p.t = doubles((size_t)patterns * p.outputs);

  srand48(1);
  for (size_t row = 0; row < (size_t)patterns; row++) {
    double *x = p.x + row * p.inputs, *t = p.t + row * p.outputs;
    for (int i = 0; i < p.inputs; i++) x[i] = uniform();
    for (int k = 0; k < p.outputs; k++) t[k] = 0.5 + 0.4 * sin(x[k % p.inputs] + 2 * x[(k + 1) % p.inputs]);
  }
  p.set = dataset_create(&dsm_matrix_method, dsm_c_matrices(p.x, p.t, p.inputs, p.outputs, patterns));
  return p;
}

/* Small enough that no tanh passes 0.98, beyond which FANN's derivative is not the true one. */
void seed_weights(NN *nn) {
  srand48(2);
  double **weight = nn->weights;
  for (unsigned l = 0; l < nn->numlinks; l++) {
    const NN_LINK *link = nn->links[l];
    const int radial = link->nfunc->name[0] == 'e';
    const double scale = radial ? 1 : link->A ? 1.0 / link->numin : 1 / sqrt(link->numin);
    for (unsigned k = 0; k < link->numweights; k++) **weight++ = scale * uniform();
    for (unsigned j = 0; radial && j < link->numout; j++) link->a[j] = sqrt(link->numin / 8.0) * (1 + link->a[j] / 4);
  }
}

NN *make_net(const struct problem *problem, char first_link, const char *activation) {
  char layers[MAX_LAYERS * 12], *end = layers;
  for (int l = 0; l < problem->layers; l++) end += sprintf(end, "%d ", problem->sizes[l]);
  NN *nn = nn_create("%s", layers);
  require(nn != NULL, "nn_create");
  for (int l = 1; l < problem->layers; l++) {
    const int letter = l == 1 ? first_link : 'l';
    require(nn_link(nn, letter == 'p' ? "0 %d -%c-> %d" : "%d -%c-> %d", l - 1, letter, l) != NULL, "nn_link");
    require(nn_set_actfunc(nn, l, 0, l + 1 < problem->layers ? activation : "linear") != NULL, "nn_set_actfunc");
  }
  seed_weights(nn);
  return nn;
}

/* Calls are timed in batches long enough to hide the clock, which leaves the best batch as the measure. */
static double best_time(void (*run)(void), double seconds) {
  const double end = now() + seconds, shortest_batch = 1e-3;
  double best = INFINITY;
  for (long calls = 1; best == INFINITY || now() < end;) {
    const double start = now();
    for (long i = 0; i < calls; i++) run();
    const double elapsed = now() - start;
    if (elapsed < shortest_batch)
      calls *= 2;
    else
      best = fmin(best, elapsed / calls);
  }
  return best;
}

int serve(const double *result, size_t count, void (*run)(void)) {
  for (size_t i = 0; i < count; i++) printf("%.17g ", result[i]);
  printf("\n");
  for (char line[64]; fflush(stdout) == 0 && fgets(line, sizeof line, stdin);)
    printf("%g\n", best_time(run, strtod(line, NULL)));
  return EXIT_SUCCESS;
}
