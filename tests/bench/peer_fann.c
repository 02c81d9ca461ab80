/* FANN's side of the comparison with peers. FANN has no threads. Usage: bench-fann JOB SHAPE PATTERNS. */
#include "plain.h"

#include <doublefann.h>

static struct problem problem;
static struct fann *ann;
static double error;

static void forward(void) { fann_run(ann, problem.x); }

/* The loop of FANN's batch trainers without their update. Its own sum of errors is only a float. */
static void pass(int with_slopes) {
  double sum = 0;
  for (size_t row = 0; row < (size_t)problem.patterns; row++) {
    double *t = problem.t + row * problem.outputs;
    const double *y = fann_run(ann, problem.x + row * problem.inputs);
    for (int k = 0; k < problem.outputs; k++) sum += (y[k] - t[k]) * (y[k] - t[k]);
    if (!with_slopes) continue;
    fann_compute_MSE(ann, t);
    fann_backpropagate_MSE(ann);
    fann_update_slopes_batch(ann, ann->first_layer + 1, ann->last_layer - 1);
  }
  error = sum / 2 / problem.patterns / problem.outputs;
}

static void test(void) { pass(0); }

static void grad(void) {
  if (ann->train_slopes) memset(ann->train_slopes, 0, ann->total_connections * sizeof(double));
  pass(1);
}

/* FANN keeps each bias after its unit's weights, and nodal after those of the whole layer. */
static size_t place_in_nodal(size_t connection) {
  for (size_t l = 1, start = 0;; l++) {
    const size_t n = problem.sizes[l - 1], m = problem.sizes[l];
    const size_t unit = (connection - start) / (n + 1), input = (connection - start) % (n + 1);
    if (unit < m) return start + (input < n ? unit * n + input : m * n + unit);
    start += m * (n + 1);
  }
}

int main(int argc, char **argv) {
  require(argc == 4, "usage: bench-fann JOB SHAPE PATTERNS");
  const char *job = argv[1];
  problem = make_problem(argv[2], strtol(argv[3], NULL, 10));
  const struct net *net = make_layered_net(&problem, "l", "tanh");
  const size_t weights = net->count;
  ann = fann_create_standard_array(problem.layers, (const unsigned *)problem.sizes);
  require(ann && ann->total_connections == weights, "fann_create_standard_array");
  fann_set_activation_function_hidden(ann, FANN_SIGMOID_SYMMETRIC);
  fann_set_activation_function_output(ann, FANN_LINEAR);
  fann_set_activation_steepness_hidden(ann, 1);
  fann_set_activation_steepness_output(ann, 1);
  fann_set_train_error_function(ann, FANN_ERRORFUNC_LINEAR);
  for (size_t c = 0; c < weights; c++) ann->weights[c] = net->w[place_in_nodal(c)];

  if (strcmp(job, "forward") == 0) return serve(fann_run(ann, problem.x), problem.outputs, forward);
  if (strcmp(job, "test") == 0) return test(), serve(&error, 1, test);
  require(strcmp(job, "grad") == 0, "finding the job");
  grad();
  double *result = doubles(1 + weights);
  result[0] = error;
  for (size_t c = 0; c < weights; c++)
    result[1 + place_in_nodal(c)] = -ann->train_slopes[c] / problem.patterns / problem.outputs;
  return serve(result, 1 + weights, grad);
}
