#include "tests/gnn/problems.h"

gnn_input *noise_input(size_t size, size_t n, double low, double high) {
  gsl_matrix *samples = gsl_matrix_alloc(size, n + 1);
  gsl_matrix_set_all(samples, NAN);
  samples->size2 = n;
  for (size_t k = 0; k < size; k++)
    for (size_t i = 0; i < n; i++) gsl_matrix_set(samples, k, i, low + (high - low) * (noise() + 1) / 2);
  return gnn_memory_input_new_from_matrix(samples);
}

gnn_dataset *noise_set(size_t size, size_t n, size_t m, int weighted) {
  gnn_input *x = noise_input(size, n, -1, 1), *t = noise_input(size, m, 0.1, 0.9);
  return gnn_simple_set_new(x, t, weighted ? noise_input(size, 1, 0.2, 3) : NULL);
}

gnn_node *perceptron(int inputs, int hidden, int outputs) {
  return shaken(
      gnn_serial_new(3, gnn_weight_new(inputs, hidden), gnn_tanh_standard_new(hidden), gnn_weight_new(hidden, outputs)),
      0.5);
}

gsl_vector *parameters_of(gnn_node *node) {
  gsl_vector *w = gsl_vector_alloc(gnn_node_param_get_size(node));
  gnn_node_param_get(node, w);
  return w;
}

static double own_e(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return gnn_criterion_evaluate_e(((struct own_criterion *)crit)->inner, y, t);
}

static int own_dy(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t, gsl_vector *dy) {
  struct own_criterion *own = (struct own_criterion *)crit;
  (void)y, (void)t;
  return own->status ? own->status : gnn_criterion_evaluate_dy(own->inner, dy);
}

static void own_criterion_destroy(gnn_criterion *crit) { gnn_criterion_destroy(((struct own_criterion *)crit)->inner); }

gnn_criterion *own_criterion(gnn_criterion *inner) {
  struct own_criterion *own = malloc(sizeof *own);
  memset(own, 0xA5, sizeof *own);
  gnn_criterion_init(&own->base, "own", inner->m, own_e, own_dy, own_criterion_destroy);
  own->inner = inner;
  own->status = 0;
  return &own->base;
}

static _Thread_local int is_calling_thread;

static int own_get(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p) {
  struct own_set *own = (struct own_set *)set;
  if (!is_calling_thread) abort();
  own->jumps += k != own->next;
  own->next = (k + 1) % set->size;
  return ++own->gets > own->grace && own->status ? own->status : gnn_dataset_get(own->inner, k, x, t, p);
}

static int own_reset(gnn_dataset *set) {
  ((struct own_set *)set)->resets++;
  return gnn_dataset_reset(((struct own_set *)set)->inner);
}

static void own_set_destroy(gnn_dataset *set) { gnn_dataset_destroy(((struct own_set *)set)->inner); }

gnn_dataset *own_set(gnn_dataset *inner) {
  struct own_set *own = calloc(1, sizeof *own);
  gnn_dataset_init(&own->base, inner->size, inner->n, inner->m, own_reset, own_get, own_set_destroy);
  own->inner = inner;
  is_calling_thread = 1;
  return &own->base;
}

struct problem small_problem(size_t patterns) {
  gnn_node *net = perceptron(3, 4, 2);
  return (struct problem){net, gnn_mse_new(2), noise_set(patterns, 3, 2, 1)};
}

void problem_free(struct problem problem) {
  gnn_criterion_destroy(problem.crit);
  gnn_dataset_destroy(problem.data);
  gnn_node_destroy(problem.net);
}

double cost_of(struct problem problem) {
  gnn_grad *grad = gnn_grad_new(problem.net, problem.crit, problem.data);
  gnn_grad_all(grad, gnnGradE);
  double cost = grad->me;
  gnn_grad_destroy(grad);
  return cost;
}

gsl_vector *gradient_of(struct problem problem) {
  gnn_grad *grad = gnn_grad_new(problem.net, problem.crit, problem.data);
  gnn_grad_all(grad, gnnGradDw);
  gsl_vector *gradient = gsl_vector_alloc(grad->l);
  gsl_vector_memcpy(gradient, grad->mdw);
  gnn_grad_destroy(grad);
  return gradient;
}

gnn_trainer *trainer_for(int kind, struct problem p) {
  switch (kind) {
  case DESCENT: return gnn_gradient_descent_new(p.net, p.crit, p.data, 0.1);
  case MOMENTUM: return gnn_momentum_new(p.net, p.crit, p.data, 0.1, 0.8);
  case RPROP: return gnn_rprop_standard_new(p.net, p.crit, p.data);
  case CONJUGATE: return gnn_conjugate_gradient_new(p.net, p.crit, p.data);
  case BFGS: return gnn_bfgs_new(p.net, p.crit, p.data);
  default: return gnn_lmbfgs_new(p.net, p.crit, p.data);
  }
}
