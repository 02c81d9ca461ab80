/* Runs one side of a row of the sweep, and holds the plain jobs that the interfaces share.
   Usage: bench-sweep ROW library|reference SHAPE PATTERNS. Without arguments it lists the rows. */
#include "sweep.h"

const struct row *row;
struct problem problem;
struct net *net;
NN *nn;
double *scratch;
int checking = 1;

static double *result;
static size_t results;

void report(const double *values, size_t count) {
  if (!checking) return;
  result = xrealloc(result, (results + count) * sizeof *result);
  copy(count, values, result + results);
  results += count;
}

void report_value(double value) { report(&value, 1); }

int batch_size(void) { return row->batch ? row->batch : problem.patterns; }

/* Line searches on minibatches soon part ways, so only their first step is checked. */
static int is_chaotic(void) { return row->batch && row->method >= POLAK_RIBIERE; }

int training_steps(void) { return checking && is_chaotic() ? 1 : row->batch ? 50 : row->method == MARQUARDT ? 3 : 5; }

void report_training(const double *weights) {
  const int patterns = is_chaotic() ? row->batch : problem.patterns;
  memmove(net->w, weights, net->count * sizeof(double));
  report_value(plain_cost(net, 0, patterns, 0));
  copy(net->count, net->start, net->w);
  report_value(plain_cost(net, 0, patterns, 0));
}

void plain_training(void) {
  plain_train(net, row->method, batch_size(), training_steps(), row->variant == ACCURATE ? 1e-4 : 0);
  if (checking) report_training(net->w);
}

void plain_gradient(void) { report_value(plain_cost(net, 0, problem.patterns, 1)), report(net->g, net->count); }

void plain_outputs(void) {
  const size_t m = problem.outputs;
  EACH (i, problem.patterns) copy(m, plain_forward(net, inputs_of(&problem, i)), scratch + i * m);
  report(scratch, problem.patterns * m);
}

void plain_one(void) { report(plain_forward(net, problem.x), problem.outputs); }

/* The first targets serve as the gradient by the outputs. */
void plain_one_back(void) {
  plain_forward(net, problem.x);
  copy(problem.outputs, problem.t, net->stage[net->stages - 1].dy);
  clear(net->count, net->g);
  plain_backward(net, problem.x);
  report(net->g, net->count);
}

void plain_jacobian(void) {
  double *dy = net->stage[net->stages - 1].dy;
  plain_forward(net, problem.x);
  EACH (k, problem.outputs) {
    clear(problem.outputs, dy), dy[k] = 1;
    plain_input_gradient(net, scratch + k * problem.inputs);
  }
  report(scratch, problem.outputs * problem.inputs);
}

void plain_table_write(void) { write_numbers(problem.x, problem.patterns, problem.inputs); }

void plain_table_read(void) {
  const size_t count = (size_t)problem.patterns * problem.inputs;
  double *values = doubles(count);
  read_numbers(values, count);
  report(values, count), xfree(values);
}

static const struct interface *const interfaces[] = {
    &nodelib_interface,
#ifdef WITH_GNN
    &gnn_interface,
#endif
    &nodal_interface,
    NULL,
};

static int run(const struct interface *interface, const char *side, const char *shape, int patterns) {
  problem = make_problem(shape, patterns);
  net = make_net(&problem, row->net ? row->net : "l tanh l");
  net->loss = row->loss;
  scratch = doubles((size_t)patterns * problem.outputs + net->count);
  interface->prepare();
  if (row->prepare) row->prepare();

  void (*job)(void) = row->reference ? row->reference : plain_gradient;
  if (strcmp(side, "library") == 0) job = row->library ? row->library : interface->gradient;
  srandom(1);
  job();
  checking = 0;
  return serve(result, results, job);
}

int main(int argc, char **argv) {
  static const char *const large[] = {[WIDE] = "32-64-4 2000", [MEDIUM] = "16-24-2 2000", [NARROW] = "8-16-1 1000"};
  for (const struct interface *const *interface = interfaces; *interface; interface++)
    for (row = (*interface)->rows; row->name; row++) {
      char name[80];
      snprintf(name, sizeof name, "%s %s", (*interface)->name, row->name);
      const int unmatched = row->library && row->library == row->reference;
      if (argc == 1)
        printf("%s\t12-8-1 209\t%s\t%g\t%g\n", name, large[row->scale], row->tolerance ? row->tolerance : 1e-9,
               unmatched ? INFINITY : row->allowance);
      if (argc == 5 && strcmp(name, argv[1]) == 0) return run(*interface, argv[2], argv[3], strtol(argv[4], NULL, 10));
    }
  require(argc == 1, "usage: bench-sweep [ROW library|reference SHAPE PATTERNS]");
  return EXIT_SUCCESS;
}
