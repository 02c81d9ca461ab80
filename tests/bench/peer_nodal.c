/* nodal's side of the comparison with peers, written as a legacy program.
   Usage: bench-nodal JOB SHAPE PATTERNS [dump]. With dump it writes the weights, inputs and targets for a peer. */
#include "plain.h"

static struct problem problem;
static NN *nn;
static double **hessian;

static void grad(void) { nn_offline_grad(nn, problem.set, NULL); }
static void test(void) { nn_offline_test(nn, problem.set, NULL); }
static void forward(void) { nn_forward(nn, problem.x); }
static void solve(void) { nn_solve(nn, problem.set, nn->numlinks - 1); }
static void curvature(void) { nn_offline_hessian(nn, problem.set, hessian); }

static int dump(const double *values, size_t count) { return fwrite(values, sizeof *values, count, stdout) == count; }

int main(int argc, char **argv) {
  require(argc >= 4, "usage: bench-nodal JOB SHAPE PATTERNS [dump]");
  const char *job = argv[1];
  const int radial = strcmp(job, "rbf") == 0;
  problem = make_problem(argv[2], strtol(argv[3], NULL, 10));
  nn = to_nn(radial ? make_layered_net(&problem, "e", "exp(-x)") : make_layered_net(&problem, "l", "tanh"));
  const size_t weights = nn->numweights, patterns = problem.patterns;
  double *result = doubles(1 + weights);

  if (argc > 4) {
    nn_get_weights(nn, result);
    return !(dump(result, weights) && dump(problem.x, patterns * problem.inputs) &&
             dump(problem.t, patterns * problem.outputs));
  }
  if (strcmp(job, "forward") == 0) return forward(), serve(nn->y, nn->numout, forward);
  if (strcmp(job, "test") == 0) return test(), serve(&nn->info.error, 1, test);
  if (strcmp(job, "solve") == 0) {
    const size_t solved = nn->links[nn->numlinks - 1]->numweights;
    solve();
    nn_get_weights(nn, result);
    return serve(result + weights - solved, solved, solve);
  }
  if (strcmp(job, "hessian") == 0) {
    hessian = allocate_array(2, sizeof(double), nn->numweights, nn->numweights);
    return curvature(), serve(hessian[0], weights * weights, curvature);
  }
  require(radial || strcmp(job, "grad") == 0, "finding the job");
  grad();
  result[0] = nn->info.error;
  nn_get_grads(nn, result + 1);
  return serve(result, 1 + weights, grad);
}
