/* The sweep's rows for <libgnn.h>. */
#include "sweep.h"

#include <libgnn.h>

static gnn_node *root;
static gnn_criterion *criterion;
static gnn_input *inputs;
static gnn_dataset *data;
static gnn_grad *grad;
static gsl_vector_view weights, out, first_x, first_t;
static const double penalty = 1e-3, penalty_scale = 0.1;

/* The program's own node, criterion and data set. */

static int softsign_f(gnn_node *node, const gsl_vector *x, UNUSED const gsl_vector *w, gsl_vector *y) {
  EACH (i, node->n) y->data[i * y->stride] = softsign(x->data[i * x->stride]);
  return 0;
}

static int softsign_dx(gnn_node *node, const gsl_vector *x, UNUSED const gsl_vector *w, const gsl_vector *dy,
                       gsl_vector *dx) {
  EACH (i, node->n)
    dx->data[i * dx->stride] = dy->data[i * dy->stride] * softsign_slope(0, softsign(x->data[i * x->stride]));
  return 0;
}

static gnn_node *softsign_node(int n) {
  gnn_node *node = malloc(sizeof *node);
  gnn_node_init(node, "softsign", softsign_f, softsign_dx, NULL, NULL), gnn_node_set_sizes(node, n, n, 0);
  return node;
}

static int quartic_dy(UNUSED gnn_criterion *self, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy) {
  EACH (k, problem.outputs) {
    const double r = y->data[k * y->stride] - t->data[k * t->stride];
    dy->data[k * dy->stride] = r * r * r / problem.outputs;
  }
  return 0;
}

static double quartic_e(UNUSED gnn_criterion *self, const gsl_vector *y, const gsl_vector *t) {
  double total = 0;
  EACH (k, problem.outputs) {
    const double r = y->data[k * y->stride] - t->data[k * t->stride];
    total += r * r * r * r / 4;
  }
  return total / problem.outputs;
}

static int own_get(UNUSED gnn_dataset *self, size_t k, gsl_vector **x, gsl_vector **t, double *weight) {
  first_x.vector.data = inputs_of(&problem, k), first_t.vector.data = targets_of(&problem, k);
  return *x = &first_x.vector, *t = &first_t.vector, *weight = 1, 0;
}

static gnn_node *make_node(const struct stage *s) {
  switch (s->kind) {
  case LINEAR: return gnn_weight_new(s->n, s->m);
  case PROTOTYPE: return gnn_prototype_standard_new(s->n, s->m);
  case FIR: return gnn_fir_new(s->n, s->m, FIR_DELAY);
  case DIVERGENCE: return gnn_divergence_new(s->n, s->m);
  case CONVERGENCE: return gnn_convergence_new(s->n, s->m);
  case COMMITTEE: return gnn_gcomm_new(s->n, s->m);
  case AFFINE: return gnn_affine_standard_new(s->n);
  case BELL: return gnn_gaussian_standard_new(s->n);
  case SOFTMAX: return gnn_softmax_new(s->n);
  case QUADRIC: return gnn_quadric_new(s->n);
  case TANH: return gnn_tanh_standard_new(s->n);
  case PARALLEL: return gnn_parallel_new(2, gnn_tanh_standard_new(s->n / 2), gnn_tanh_standard_new(s->n - s->n / 2));
  case LOGISTIC: return gnn_logistic_standard_new(s->n);
  case SOFTSIGN: return softsign_node(s->n);
  default: return NULL;
  }
}

static gnn_criterion *make_criterion(int m) {
  if (net->loss == SQUARE) return net->factor = 2, gnn_mse_new(m);
  if (net->loss == ENTROPY) return net->factor = m, gnn_cross_entropy_new(m);
  if (net->loss == RELATIVE) return gnn_msre_new(m);
  gnn_criterion *own = malloc(sizeof *own);
  return gnn_criterion_init(own, "quartic", m, quartic_e, quartic_dy, NULL), own;
}

static gnn_input *make_input(double *values, int width) {
  gsl_matrix *matrix = malloc(sizeof *matrix);
  *matrix = gsl_matrix_view_array(values, problem.patterns, width).matrix;
  return gnn_memory_input_new_from_matrix(matrix);
}

static void prepare(void) {
  gnn_node_vector *nodes = gnn_node_vector_new(net->stages);
  EACH (i, net->stages) gnn_node_vector_set(nodes, i, make_node(&net->stage[i]));
  root = gnn_serial_new_with_node_vector(nodes);
  weights = gsl_vector_view_array(net->start, net->count), out = gsl_vector_view_array(scratch, net->count);
  first_x = gsl_vector_view_array(problem.x, problem.inputs),
  first_t = gsl_vector_view_array(problem.t, problem.outputs);
  gnn_node_param_set(root, &weights.vector);
  criterion = make_criterion(problem.outputs);
  inputs = make_input(problem.x, problem.inputs);
  data = gnn_simple_set_new(inputs, make_input(problem.t, problem.outputs), NULL);
  grad = gnn_grad_new(root, criterion, data);
}

static void use_data(gnn_dataset *other) { gnn_dataset_reset(other), grad = gnn_grad_new(root, criterion, other); }
static void use_view(void) { use_data(gnn_dataset_view_new(data, 0, problem.patterns)); }
static void use_shuffled(void) { use_data(gnn_random_order_new(data)); }
static void use_decay(void) { grad = gnn_grad_new(root, gnn_weight_decay_new(criterion, penalty, root), data); }
static void use_nodelib(void) { nn = to_nn(net); }

static void use_own_data(void) {
  gnn_dataset *own = malloc(sizeof *own);
  gnn_dataset_init(own, problem.patterns, problem.inputs, problem.outputs, NULL, own_get, NULL), use_data(own);
}

static void use_elimination(void) {
  grad = gnn_grad_new(root, gnn_weight_elimination_new(criterion, penalty, penalty_scale, root), data);
}

static void gradient(void) {
  gnn_grad_all(grad, gnnGradDw), report_value(grad->me), report(grad->mdw->data, net->count);
}

static void plain_penalised(void) {
  double cost = plain_cost(net, 0, problem.patterns, 1);
  EACH (k, net->count) {
    const double w = net->w[k], scale = penalty_scale * penalty_scale, total = scale + w * w;
    if (row->prepare == use_decay)
      cost += penalty * w * w / 2, net->g[k] += penalty * w;
    else
      cost += penalty * w * w / total, net->g[k] += 2 * penalty * w * scale / (total * total);
  }
  report_value(cost), report(net->g, net->count);
}

static void outputs(void) {
  static gnn_eval *eval;
  if (!eval) eval = gnn_eval_new(root, inputs, gnn_memory_output_new(problem.patterns, problem.outputs));
  gnn_eval_all(eval);
  if (checking) report(gnn_memory_output_get_matrix(eval->output)->data, (size_t)problem.patterns * problem.outputs);
}

static void one(void) { gnn_node_evaluate_f(root, &first_x.vector, grad->y), report(grad->y->data, problem.outputs); }

static void one_back(void) {
  gnn_node_evaluate_init(root), gnn_node_evaluate_f(root, &first_x.vector, grad->y);
  gnn_node_evaluate_dx(root, &first_t.vector, grad->dx), gnn_node_evaluate_dw(root, &out.vector);
  report(scratch, net->count);
}

/* libgnn's four calls also give the gradient by the inputs. */
static void plain_one_back_to_inputs(void) {
  const struct stage *first = net->stage;
  plain_one_back(), clear(first->n, scratch);
  EACH (i, first->m) add_scaled(first->n, first->dy[i], first->w + i * first->n, scratch);
}

/* The weights serve as the direction. */
static void product(void) {
  static gnn_line *line;
  if (!line) line = gnn_line_new(grad, NULL);
  gnn_hessian_vector_mult(line, &weights.vector, &out.vector, 1e-5), report(scratch, net->count);
}

static void plain_product(void) {
  clear(net->count, scratch);
  EACH (i, problem.patterns) {
    plain_visit(net, i);
    plain_hessian_times(net, inputs_of(&problem, i), net->start, scratch);
  }
  EACH (k, net->count) scratch[k] *= net->factor / problem.patterns / problem.outputs;
  report(scratch, net->count);
}

static gnn_trainer *make_trainer(void) {
  switch (row->method) {
  case DESCENT: return gnn_gradient_descent_new(root, criterion, data, learning_rate);
  case MOMENTUM: return gnn_momentum_new(root, criterion, data, learning_rate, momentum);
  case RPROP: return gnn_rprop_standard_new(root, criterion, data);
  case BFGS: return gnn_bfgs_new(root, criterion, data);
  case MEMORYLESS: return gnn_lmbfgs_new(root, criterion, data);
  default: return gnn_conjugate_gradient_new(root, criterion, data);
  }
}

static void train(void) {
  static gnn_trainer *trainer;
  if (!trainer) gnn_trainer_batch_set_size(trainer = make_trainer(), batch_size());
  gnn_node_param_set(root, &weights.vector), gnn_trainer_reset(trainer);
  for (int steps = training_steps(); steps > 0; steps--) gnn_trainer_train(trainer);
  if (checking) gnn_node_param_get(root, &out.vector), report_training(scratch);
}

static void table_read(void) {
  gnn_input *table = gnn_memory_input_new_from_file(scratch_file());
  if (checking)
    EACH (i, problem.patterns) report(gnn_input_get(table, i)->data, problem.inputs);
  gnn_input_destroy(table);
}

static void table_write(void) {
  static gnn_output *table;
  if (!table) {
    gsl_matrix *matrix = gsl_matrix_alloc(problem.patterns, problem.inputs);
    copy(problem.patterns * problem.inputs, problem.x, matrix->data);
    table = gnn_memory_output_new_from_matrix(matrix);
  }
  gnn_memory_output_save(table, scratch_file());
  if (checking) table_read();
}

static void plain_checked_write(void) {
  plain_table_write();
  if (checking) plain_table_read();
}

// clang-format off
#define TRAINER(name, ...) {name, train, plain_training, .scale = MEDIUM, __VA_ARGS__}
#define TRAINERS(name, ...) \
  TRAINER(name ", batch 1", .batch = 1, __VA_ARGS__), TRAINER(name ", batch 32", .batch = 32, __VA_ARGS__), \
  TRAINER(name ", batch all", __VA_ARGS__)
// clang-format on

static const struct row rows[] = {
    {.name = "node weight, tanh"},
    {"node logistic", .net = "l logistic l"},
    {"node softmax", .net = "l softmax l"},
    {"node affine", .net = "l tanh affine l"},
    {"node prototype, gaussian", .net = "prototype gaussian l"},
    {"node quadric", .net = "quadric l tanh l", .scale = MEDIUM},
    {"node fir", .net = "fir tanh l"},
    {"node parallel", .net = "l parallel l"},
    {"node divergence", .net = "divergence l"},
    {"node convergence", .net = "l tanh convergence"},
    {"node gcomm", .net = "l tanh gcomm"},
    {"node user", .net = "l softsign l"},
    {"criterion msre", .loss = RELATIVE},
    {"criterion cross entropy", .net = "l tanh l logistic", .loss = ENTROPY},
    {"criterion user", .loss = QUARTIC},
    {"criterion decay", gradient, plain_penalised, .prepare = use_decay},
    {"criterion elimination", gradient, plain_penalised, .prepare = use_elimination},
    {"set view", .prepare = use_view},
    {"set random order", .prepare = use_shuffled},
    {"set user", .prepare = use_own_data},
    {"gradient vs nn_offline_grad", gradient, nodelib_gradient, use_nodelib, .allowance = 0.2},
    {"outputs", outputs, .reference = plain_outputs},
    {"one forward", one, .reference = plain_one},
    {"one forward+backward", one_back, .reference = plain_one_back_to_inputs},
    {"Hv", product, plain_product, .tolerance = 1e-7},
    TRAINERS("descent", .method = DESCENT),
    TRAINERS("momentum", .method = MOMENTUM),
    TRAINERS("rprop", .method = RPROP),
    TRAINERS("conjugate", .method = POLAK_RIBIERE, .variant = ACCURATE, .tolerance = search_agreement),
    TRAINERS("bfgs", .method = BFGS, .variant = ACCURATE, .tolerance = search_agreement),
    TRAINERS("lmbfgs", .method = MEMORYLESS, .variant = ACCURATE, .tolerance = search_agreement),
    {"write table", table_write, plain_checked_write, .scale = NARROW},
    {"read table", table_read, plain_table_read, plain_table_write, .scale = MEDIUM},
    {0},
};

const struct interface gnn_interface = {"gnn", rows, prepare, gradient};
