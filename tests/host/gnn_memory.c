/* libgnn's interface without enough memory: GSL_ENOMEM through the handler, and the arguments still the caller's. */
#include "tests/host/failing_allocator.h"
#include "tests/support/suite.h"

#include <libgnn.h>
#include <math.h>

enum { INPUTS = 3, HIDDEN = 2, ROWS = 12, STEPS = 3, TRAINERS = 6 };

static int variant;

static void on_error(const char *reason, const char *file, int line, int code) {
  (void)file, (void)line;
  note_report(code == GSL_ENOMEM ? reason : "another code");
}

static gsl_matrix *noise_matrix(size_t columns) {
  gsl_matrix *matrix = gsl_matrix_alloc(ROWS, columns);
  for (size_t i = 0; i < ROWS * columns; i++) matrix->data[i] = sin((double)(i * i + columns));
  return matrix;
}

static gnn_node *plain_net(void) {
  gnn_node *first = gnn_weight_new(INPUTS, HIDDEN), *last = gnn_weight_new(HIDDEN, 1);
  gsl_rng_set(gnn_get_rng(), 1);
  gnn_weight_init(first), gnn_weight_init(last);
  return gnn_serial_new(3, first, gnn_tanh_standard_new(HIDDEN), last);
}

/* Destroys the net. */
static double fingerprint(gnn_node *net) {
  double x[INPUTS] = {0.3, -0.2, 0.7}, y = 0;
  gsl_vector_view in = gsl_vector_view_array(x, INPUTS), out = gsl_vector_view_array(&y, 1);
  ATTEMPT(gnn_node_evaluate_init(net) == 0);
  ATTEMPT(gnn_node_evaluate_f(net, &in.vector, &out.vector) == 0);
  gnn_node_destroy(net);
  return y;
}

static double build(void) {
  gnn_node *left = NULL, *right = NULL, *fork = NULL, *both = NULL, *bend = NULL, *last = NULL, *net = NULL;
  ATTEMPT(fork = gnn_divergence_new(INPUTS, 2 * INPUTS));
  ATTEMPT(left = gnn_weight_new(INPUTS, HIDDEN));
  ATTEMPT(right = gnn_weight_new(INPUTS, HIDDEN));
  ATTEMPT(gnn_node_param_share(left, right) == 0);
  ATTEMPT(both = gnn_parallel_new(2, left, right)) ck_assert(gnn_node_is_root(left) && gnn_node_is_root(right));
  ATTEMPT(bend = gnn_tanh_standard_new(2 * HIDDEN));
  gsl_rng_set(gnn_get_rng(), 1);
  ATTEMPT(last = gnn_prototype_standard_new(2 * HIDDEN, 1)) gsl_rng_set(gnn_get_rng(), 1);
  ATTEMPT(net = gnn_serial_new(4, fork, both, bend, last)) ck_assert(gnn_node_is_root(fork) && gnn_node_is_root(last));
  ATTEMPT(gnn_weight_connect_all(left, 0.25) == 0);
  gnn_pbundle *weights = NULL;
  ATTEMPT(weights = gnn_node_sub_search_params(net, gnn_node_get_type_name(left)));
  gnn_pbundle_destroy(weights);
  return fingerprint(net);
}

static gnn_trainer *new_trainer(gnn_node *net, gnn_criterion *cost, gnn_dataset *set) {
  switch (variant) {
  case 0: return gnn_gradient_descent_new(net, cost, set, 0.1);
  case 1: return gnn_momentum_new(net, cost, set, 0.1, 0.8);
  case 2: return gnn_rprop_standard_new(net, cost, set);
  case 3: return gnn_conjugate_gradient_new(net, cost, set);
  case 4: return gnn_bfgs_new(net, cost, set);
  default: return gnn_lmbfgs_new(net, cost, set);
  }
}

/* A failed step changes neither the parameters nor the count. It may cost a trainer its history, so all start again. */
static void take_steps(gnn_trainer *trainer) {
  gsl_vector *w[STEPS + 1];
  for (int i = 0; i <= STEPS; i++) w[i] = gsl_vector_alloc(gnn_node_param_get_size(trainer->node));
  while (trainer->epoch < STEPS) {
    size_t epoch = trainer->epoch;
    gnn_node_param_get(trainer->node, w[epoch]);
    ATTEMPT(!isnan(gnn_trainer_train(trainer))) {
      gnn_node_param_get(trainer->node, w[STEPS]);
      ck_assert(trainer->epoch == epoch && gsl_vector_equal(w[STEPS], w[epoch]));
      ck_assert(gnn_node_param_set(trainer->node, w[0]) == 0 && gnn_trainer_reset(trainer) == 0);
    }
  }
  for (int i = 0; i <= STEPS; i++) gsl_vector_free(w[i]);
}

static double train(void) {
  gsl_matrix *x = noise_matrix(INPUTS), *t = noise_matrix(1);
  gnn_node *net = plain_net();
  gnn_input *inputs = NULL, *targets = NULL;
  gnn_dataset *set = NULL;
  gnn_criterion *error = NULL, *cost = NULL;
  gnn_trainer *trainer = NULL;
  ATTEMPT(inputs = gnn_memory_input_new_from_matrix(x));
  ATTEMPT(targets = gnn_memory_input_new_from_matrix(t));
  ATTEMPT(set = gnn_simple_set_new(inputs, targets, NULL));
  ATTEMPT(error = gnn_mse_new(1));
  ATTEMPT(cost = gnn_weight_elimination_new(error, 1e-3, 0.1, net));
  ATTEMPT(trainer = new_trainer(net, cost, set));
  take_steps(trainer);
  ATTEMPT(gnn_weight_elimination_prun(cost, 0.05) == 0);
  gnn_trainer_destroy(trainer);
  gnn_criterion_destroy(cost);
  gnn_dataset_destroy(set);
  return fingerprint(net);
}

static double save_and_load(void) {
  gsl_matrix *x = noise_matrix(INPUTS);
  write_previous("inputs");
  ATTEMPT(gnn_matrix_save("inputs", x) == 0) check_previous("inputs");
  gsl_matrix_free(x);

  gnn_node *net = plain_net();
  gnn_input *inputs = NULL;
  gnn_output *outputs = NULL;
  gnn_eval *eval = NULL;
  ATTEMPT(inputs = gnn_memory_input_new_from_file("inputs"));
  write_previous("outputs");
  ATTEMPT(outputs = gnn_filewriter_with_file_new("outputs")) check_previous("outputs");
  ATTEMPT(eval = gnn_eval_new(net, inputs, outputs));
  ATTEMPT(gnn_eval_all(eval) == 0);
  gnn_eval_destroy(eval);
  gnn_output_destroy(outputs);
  gnn_input_destroy(inputs);
  gnn_node_destroy(net);

  gnn_dataset *set = NULL;
  ATTEMPT(set = gnn_simple_set_from_files_new("inputs", "outputs", NULL));
  gnn_dataset_destroy(set);
  gsl_vector *y = NULL;
  ATTEMPT(y = gnn_vector_load("outputs"));
  const gsl_vector *loaded = y;
  ATTEMPT(gnn_vector_resize(&y, 2 * ROWS) == 0) ck_assert(y == loaded && y->size == ROWS);
  double last = gsl_vector_get(y, ROWS - 1);
  gsl_vector_free(y);
  return last;
}

START_TEST(every_failure_is_clean) {
  gsl_set_error_handler(on_error);
  variant = _i;
  fail_each_allocation(_i < TRAINERS ? train : _i == TRAINERS ? build : save_and_load, 1000);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_loop_test(tests, every_failure_is_clean, 0, TRAINERS + 2); }
