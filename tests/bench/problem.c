#include "problem.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

void require(int condition, const char *what) {
  if (condition) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(EXIT_FAILURE);
}

double *doubles(size_t count) { return xcalloc(count + 1, sizeof(double)); }

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

double uniform(void) { return 2 * drand48() - 1; }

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

static char scratch_path[4096];
static void remove_scratch_file(void) { remove(scratch_path); }

const char *scratch_file(void) {
  if (*scratch_path) return scratch_path;
  const char *folder = getenv("NODAL_BENCH_SCRATCH");
  snprintf(scratch_path, sizeof scratch_path, "%s/nodal-bench-XXXXXX", folder ? folder : "/tmp");
  require(close(mkstemp(scratch_path)) == 0 && atexit(remove_scratch_file) == 0, "making a scratch file");
  return scratch_path;
}

DATASET *file_set(const struct problem *p, int copies) {
  FILE *out = fopen(scratch_file(), "wb");
  require(out != NULL, "opening the scratch file");
  for (long i = 0; i < (long)copies * p->patterns; i++) {
    fwrite(inputs_of(p, i % p->patterns), sizeof(double), p->inputs, out);
    fwrite(targets_of(p, i % p->patterns), sizeof(double), p->outputs, out);
  }
  require(!ferror(out) && fclose(out) == 0, "writing the scratch file");

  DSM_FILE *file = dsm_file(scratch_file());
  require(file != NULL, "dsm_file");
  file->type = SL_DOUBLE, file->offset = 0;
  file->x_width = p->inputs, file->x_read_width = p->inputs * sizeof(double);
  file->y_width = p->outputs, file->y_read_width = p->outputs * sizeof(double);
  file->step = file->x_read_width + file->y_read_width;
  require(dsm_file_initiate(file) == 0, "dsm_file_initiate");
  return dataset_create(&dsm_file_method, file);
}

/* Calls are timed in batches long enough to hide the clock, which leaves the best batch as the measure. */
static double best_time(void (*run)(void), double seconds) {
  const double end = now() + seconds, shortest_batch = 1e-4;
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
