/* Times Gaussian support vector training in nodal and in libsvm, turn by turn, after the same goal.
   Usage: bench-svm [INPUTS]. Fails if the two disagree about the objective. */
#include <libsvm/svm.h>
#include <math.h>
#include <nodelib/dsmatrix.h>
#include <nodelib/svm.h>
#include <nodelib/xalloc.h>
#include <time.h>

enum { CACHE_ROWS = 3620 }; /* the values among that many rows fill libsvm's default of 100 MiB */
static const double cost = 1, tube = 0.1, tolerance = 1e-3; /* libsvm's defaults */

struct job {
  int rows, inputs, regression;
  double width;
  double *table; /* the inputs of a row, then its target */
};

struct run {
  double seconds, objective;
};

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static double *row(const struct job *job, int i) { return job->table + (size_t)i * (job->inputs + 1); }

/* A noisy curved surface, or its sign. */
static struct job make_job(int rows, int inputs, int regression) {
  struct job job = {rows, inputs, regression, sqrt(inputs / 2.0), xcalloc(rows, (inputs + 1) * sizeof(double))};
  srand48(1);
  for (int i = 0; i < rows; i++) {
    double *x = row(&job, i), sum = 0;
    for (int k = 0; k < inputs; k++) x[k] = 2 * drand48() - 1;
    for (int k = 0; k < inputs; k++) sum += sin(2 * x[k]) + x[k] * x[(k + 1) % inputs];
    const double value = sum / sqrt(inputs) + 0.4 * (drand48() - 0.5);
    x[inputs] = regression ? value : value > 0 ? 1 : -1;
  }
  return job;
}

static struct run run_nodal(const struct job *job) {
  SMORCH settings = SMORCH_DEFAULT;
  settings.data = dataset_create(&dsm_matrix_method, dsm_c_matrix(job->table, job->inputs, 1, job->rows));
  settings.kernel = svm_kernel_gauss;
  settings.aux = job->width;
  settings.regression = job->regression;
  settings.C = cost, settings.regeps = tube, settings.tol = tolerance, settings.cache_size = CACHE_ROWS;

  const double start = now();
  SVM *model = smorch_train(&settings);
  const struct run run = {now() - start, model ? settings.objective : NAN};
  svm_destroy(model);
  xfree(settings.alpha);
  dsm_destroy_matrix(dataset_destroy(settings.data));
  return run;
}

/* libsvm gives its objective only in its log. */
static double logged_objective;
static void read_log(const char *line) { sscanf(line, "obj = %lf", &logged_objective); }

static struct run run_libsvm(const struct job *job) {
  struct svm_node *nodes = xcalloc(job->rows, (job->inputs + 1) * sizeof *nodes), *node = nodes;
  const struct svm_problem problem = {job->rows, xcalloc(job->rows, sizeof(double)),
                                      xcalloc(job->rows, sizeof(void *))};
  for (int i = 0; i < job->rows; i++) {
    problem.x[i] = node;
    problem.y[i] = row(job, i)[job->inputs];
    for (int k = 0; k < job->inputs; k++) *node++ = (struct svm_node){k + 1, row(job, i)[k]};
    node++->index = -1;
  }
  const struct svm_parameter settings = {.svm_type = job->regression ? EPSILON_SVR : C_SVC,
                                         .kernel_type = RBF,
                                         .gamma = 1 / (job->width * job->width),
                                         .cache_size = 8.0 * CACHE_ROWS * CACHE_ROWS / (1 << 20),
                                         .eps = tolerance,
                                         .C = cost,
                                         .p = tube,
                                         .shrinking = 1};
  logged_objective = NAN;
  svm_set_print_string_function(read_log);

  const double start = now();
  struct svm_model *model = svm_train(&problem, &settings);
  const struct run run = {now() - start, logged_objective};
  svm_free_and_destroy_model(&model);
  xfree(problem.x), xfree(problem.y), xfree(nodes);
  return run;
}

/* Prints the best of several turns, and returns whether the objectives agree. */
static int compare(int rows, int inputs, int regression, int turns) {
  const struct job job = make_job(rows, inputs, regression);
  double ours = INFINITY, theirs = INFINITY, difference = 0;
  while (turns-- > 0) {
    const struct run nodal = run_nodal(&job), libsvm = run_libsvm(&job);
    ours = fmin(ours, nodal.seconds);
    theirs = fmin(theirs, libsvm.seconds);
    difference = fabs(nodal.objective / libsvm.objective - 1);
  }
  const int agree = difference <= 1e-3;
  printf("%-16s%7d%8d%12.1f%12.1f%8.1fx%12.0e%s\n", regression ? "regression" : "classification", rows, inputs,
         1e3 * ours, 1e3 * theirs, theirs / ours, difference, agree ? "" : "  DISAGREE");
  fflush(stdout);
  xfree(job.table);
  return agree;
}

int main(int argc, char **argv) {
  const long inputs = argc > 1 ? strtol(argv[1], NULL, 10) : 10;
  if (inputs < 1 || inputs > 10000) return fputs("usage: bench-svm [INPUTS], with 1 to 10000 inputs\n", stderr), 2;

  printf("%-16s%7s%8s%12s%12s%9s%12s\n", "Gaussian SVM", "rows", "inputs", "nodal ms", "libsvm ms", "speed",
         "objectives");
  int agree = 1;
  for (int regression = 0; regression < 2; regression++) {
    agree &= compare(1000, inputs, regression, 9);
    agree &= compare(20000, inputs, regression, 1);
  }
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
