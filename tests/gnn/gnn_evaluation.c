/* Outputs, costs and gradients over many patterns, against the calls for one pattern and against differences. */
#include "tests/gnn/problems.h"

#include <libgnn/gnn_hessian.h>
#include <nodelib.h>

enum { MOST = 4096 };

struct means {
  double weight, cost, dx[MOST], dw[MOST];
};

/* The documented steps, for one pattern after another. */
static struct means plain_means(struct problem p, size_t first, size_t count) {
  struct means sums = {0};
  size_t n = p.data->n, l = gnn_node_param_get_size(p.net);
  ck_assert_uint_le(l, MOST);
  gsl_vector *y = gsl_vector_alloc(p.data->m), *dy = gsl_vector_alloc(p.data->m);
  gsl_vector *dx = gsl_vector_alloc(n), *dw = gsl_vector_alloc(l), *x, *t;
  for (size_t k = first; k < first + count; k++) {
    double weight;
    gnn_dataset_get(p.data, k, &x, &t, &weight);
    gnn_node_evaluate_init(p.net);
    gnn_node_evaluate_f(p.net, x, y);
    sums.cost += weight * gnn_criterion_evaluate_e(p.crit, y, t);
    gnn_criterion_evaluate_dy(p.crit, dy);
    gnn_node_evaluate_dx(p.net, dy, dx);
    gnn_node_evaluate_dw(p.net, dw);
    sums.weight += weight;
    for (size_t i = 0; i < n; i++) sums.dx[i] += weight * dx->data[i];
    for (size_t i = 0; i < l; i++) sums.dw[i] += weight * dw->data[i];
  }
  sums.cost /= sums.weight;
  for (size_t i = 0; i < MOST; i++) sums.dx[i] /= sums.weight, sums.dw[i] /= sums.weight;
  gsl_vector_free(y), gsl_vector_free(dy), gsl_vector_free(dx), gsl_vector_free(dw);
  return sums;
}

static void assert_means(struct problem p, gnn_grad_eval flag, size_t first, size_t count,
                         const struct means *expected) {
  gnn_grad *grad = gnn_grad_new(p.net, p.crit, p.data);
  ck_assert_int_eq(gnn_grad_pats(grad, flag, first, count), 0);
  assert_close(&grad->mp, &expected->weight, 1, 1e-12);
  assert_close(&grad->me, &expected->cost, 1, 1e-11);
  if (flag != gnnGradE) assert_close(grad->mdx->data, expected->dx, grad->n, 1e-10);
  if (flag == gnnGradDw) assert_close(grad->mdw->data, expected->dw, grad->l, 1e-10);
  gnn_grad_destroy(grad);
}

static void assert_plain(struct problem p, size_t first, size_t count) {
  struct means expected = plain_means(p, first, count);
  for (gnn_grad_eval flag = gnnGradE; flag <= gnnGradDw; flag++) assert_means(p, flag, first, count, &expected);
}

/* Any loss, under up to two penalties, with a program's own criterion at any depth. */
static struct problem random_problem(int seed, unsigned features, size_t patterns) {
  seed_noise(seed);
  int n = 1 + (int)noise_below(5), m = 1 + (int)noise_below(4);
  struct problem p = {random_tree(n, m, features), NULL, NULL};
  if (seed % 3 == 2) p.net = gnn_serial_new(2, p.net, gnn_logistic_standard_new(m));
  p.crit = seed % 3 == 0 ? gnn_mse_new(m) : seed % 3 == 1 ? gnn_msre_new(m) : gnn_cross_entropy_new(m);
  size_t own_at = features & TREE_OWN_NODES ? noise_below(4) : 3;
  if (own_at == 0) p.crit = own_criterion(p.crit);
  if (noise() > 0) p.crit = gnn_weight_decay_new_with_type(p.crit, 0.02, p.net, "gnn_affine");
  if (own_at == 1) p.crit = own_criterion(p.crit);
  if (noise() > -0.5) p.crit = gnn_weight_elimination_new(p.crit, 0.03, 0.4, p.net);
  if (own_at == 2) p.crit = own_criterion(p.crit);
  p.data = noise_set(patterns, n, m, seed % 2);
  return p;
}

START_TEST(batches_match_single_patterns_on_random_trees) {
  const size_t counts[] = {1, 2, 7, 33, 97, 301};
  size_t count = counts[_i / 6 % 6];
  /* A FIR node has a history, so each route gets a tree of its own. */
  unsigned features = TREE_SHARED | TREE_FROZEN | TREE_FIR | (_i >= 72 ? TREE_OWN_NODES : 0);
  struct problem plain = random_problem(_i, features, count + 3);
  struct means expected = plain_means(plain, 2, count);
  problem_free(plain);
  for (gnn_grad_eval flag = gnnGradE; flag <= gnnGradDw; flag++) {
    struct problem p = random_problem(_i, features, count + 3);
    assert_means(p, flag, 2, count, &expected);
    problem_free(p);
  }
}
END_TEST

START_TEST(the_gradient_is_that_of_the_mean_cost) {
  const double step = 1e-6;
  struct problem p = random_problem(_i, TREE_SHARED | TREE_FROZEN | (_i >= 24 ? TREE_OWN_NODES : 0), 9);
  gsl_vector *w = parameters_of(p.net), *exact = gradient_of(p), *numeric = gsl_vector_calloc(w->size);
  for (size_t i = 0; i < w->size; i++) {
    if (gnn_pbundle_get_f_at(p.net->pb, i)) {
      ck_assert_double_eq(exact->data[i], 0);
      continue;
    }
    gnn_pbundle_set_w_at(p.net->pb, i, w->data[i] + step);
    double above = cost_of(p);
    gnn_pbundle_set_w_at(p.net->pb, i, w->data[i] - step);
    numeric->data[i] = (above - cost_of(p)) / (2 * step);
    gnn_pbundle_set_w_at(p.net->pb, i, w->data[i]);
  }
  assert_close(exact->data, numeric->data, w->size, 1e-6);
  gsl_vector_free(w), gsl_vector_free(exact), gsl_vector_free(numeric);
  problem_free(p);
}
END_TEST

START_TEST(a_shared_first_layer_has_the_right_input_gradient) {
  gnn_node *first = gnn_weight_new(2, 2), *second = gnn_weight_new(2, 2);
  gnn_node_param_share(first, second);
  struct problem p = {shaken(gnn_serial_new(3, first, gnn_tanh_standard_new(2), second), 1), gnn_mse_new(2),
                      noise_set(20, 2, 2, 0)};
  assert_plain(p, 0, 20);
  problem_free(p);
}
END_TEST

START_TEST(a_penalty_may_list_handles_in_any_order_and_from_other_trees) {
  struct problem p = small_problem(10);
  gnn_node *stranger = shaken(gnn_weight_new(2, 2), 1);
  gnn_pbundle *bundle = gnn_pbundle_new();
  gnn_pbundle_insert(bundle, gnn_serial_get_node(p.net, 2)->ph, 1);
  gnn_pbundle_insert(bundle, stranger->ph, 1);
  gnn_pbundle_insert(bundle, gnn_serial_get_node(p.net, 0)->ph, 2);
  p.crit = gnn_weight_decay_new_with_pbundle(p.crit, 0.3, bundle);
  assert_plain(p, 0, 10);
  gnn_node_destroy(stranger);
  problem_free(p);
}
END_TEST

/* Large enough for several threads. */
START_TEST(every_stack_of_data_sets_gives_the_same_means) {
  enum { PATTERNS = 9001 };
  struct problem p = {perceptron(5, 40, 2), gnn_mse_new(2), NULL};
  gnn_input *x = noise_input(PATTERNS, 5, -1, 1), *t = noise_input(PATTERNS, 2, -1, 1);
  gnn_input *weights = _i & 1 ? gnn_constant_input_new(1, 2.5) : noise_input(PATTERNS, 1, 0, 2);
  gnn_dataset *source = gnn_simple_set_new(_i & 2 ? gnn_gaussian_noise_new(x, 0) : x, t, weights);
  if (_i & 4) source = gnn_random_order_new(source);
  gnn_dataset *view = gnn_dataset_view_with_stride_new(source, 2, 2, PATTERNS / 2 - 1);
  p.data = gnn_dataset_view_new(view, 3, view->size - 5);
  if (_i & 8) p.data = gnn_random_order_new(p.data);
  assert_plain(p, 1, p.data->size - 1);
  assert_plain(p, 7, 1);
  problem_free(p);
  gnn_dataset_destroy(view);
  gnn_dataset_destroy(source);
}
END_TEST

START_TEST(a_programs_data_set_is_read_once_in_order) {
  struct problem p = {perceptron(5, 40, 2), gnn_mse_new(2), own_set(noise_set(9001, 5, 2, 1))};
  struct own_set *set = (struct own_set *)p.data;
  struct means expected = plain_means(p, 0, 9001);
  assert_means(p, gnnGradDw, 0, 99999, &expected);
  ck_assert(set->gets == 2 * set->base.size && set->jumps == 0 && set->resets == 0);
  problem_free(p);
}
END_TEST

START_TEST(bad_patterns_are_refused_on_both_routes) {
  gsl_matrix *weights = gsl_matrix_calloc(3, 1), *targets = gsl_matrix_alloc(3, 1);
  gsl_matrix_set_all(targets, 1);
  struct problem p = {_i ? wave_new(1) : perceptron(1, 2, 1), gnn_msre_new(1), NULL};
  p.crit = gnn_weight_decay_new(p.crit, 1, p.net);
  p.data = gnn_simple_set_new(noise_input(3, 1, -1, 1), gnn_memory_input_new_from_matrix(targets),
                              gnn_memory_input_new_from_matrix(weights));
  gnn_grad *grad = gnn_grad_new(p.net, p.crit, p.data);
  weights->data[0] = 1;
  gnn_grad_all(grad, gnnGradDw);
  double cost = grad->me;
  const double bad[] = {-1, NAN, INFINITY};
  for (int i = 0; i < 3; i++) {
    weights->data[2] = bad[i];
    assert_invalid(gnn_grad_all(grad, gnnGradDw));
  }
  weights->data[2] = targets->data[1] = 0;
  assert_reports(GSL_EDOM, ck_assert_int_eq(gnn_grad_all(grad, gnnGradE), GSL_EDOM));
  assert_invalid(gnn_grad_pats(grad, gnnGradE, 3, 1));
  assert_invalid(gnn_grad_pats(grad, gnnGradE, 0, 0));
  ck_assert_double_eq(grad->me, cost);

  gnn_grad_pats(grad, gnnGradDw, 2, 1);
  ck_assert(grad->mp == 0 && grad->me == 0 && gsl_vector_isnull(grad->mdx) && gsl_vector_isnull(grad->mdw));
  gnn_grad_destroy(grad);
  problem_free(p);
}
END_TEST

START_TEST(a_pattern_of_weight_zero_may_hold_anything) {
  struct problem p = small_problem(70);
  gsl_vector *x, *t;
  double weight;
  gnn_input_get(gnn_simple_set_get_weights(p.data), 41)->data[0] = 0;
  struct means expected = plain_means(p, 0, 70);
  gnn_dataset_get(p.data, 41, &x, &t, &weight);
  (_i & 1 ? x : t)->data[1] = _i & 2 ? NAN : INFINITY;
  if (_i / 4 == 1) p.crit = own_criterion(p.crit);
  if (_i / 4 == 2) p.data = own_set(p.data);
  if (_i / 4 == 3) p.data = gnn_random_order_new(p.data);
  assert_means(p, gnnGradDw, 0, 70, &expected);

  gnn_grad *grad = gnn_grad_new(p.net, p.crit, p.data);
  gsl_matrix *hessian = gsl_matrix_calloc(grad->l, grad->l);
  for (size_t k = 0; k < 70; k++) gnn_hessian_levenberg_marquadt(grad, hessian, k);
  ck_assert_double_finite(gsl_matrix_max(hessian));
  gsl_matrix_free(hessian), gnn_grad_destroy(grad);
  problem_free(p);
}
END_TEST

START_TEST(sizes_must_agree) {
  struct problem p = small_problem(5);
  gnn_criterion *narrow = gnn_mse_new(1);
  gnn_output *few = gnn_memory_output_new(4, 2), *null = gnn_null_output_new();
  assert_refused(gnn_grad_new(p.net, narrow, p.data), NULL);
  assert_refused(gnn_grad_new(gnn_serial_get_node(p.net, 2), p.crit, p.data), NULL);
  assert_refused(gnn_grad_new(p.net, p.crit, NULL), NULL);
  assert_refused(gnn_eval_new(p.net, gnn_simple_set_get_inputs(p.data), few), NULL);
  assert_refused(gnn_eval_new(p.net, gnn_simple_set_get_outputs(p.data), null), NULL);
  assert_invalid(gnn_grad_all(NULL, gnnGradE));
  assert_invalid(gnn_eval_all(NULL));
  assert_invalid(gnn_line_all(NULL, 0, gnnLineE));
  gnn_output_destroy(few), gnn_output_destroy(null), gnn_criterion_destroy(narrow);
  problem_free(p);
}
END_TEST

START_TEST(outputs_match_single_patterns) {
  enum { SAMPLES = 131 };
  seed_noise(_i);
  gnn_node *net = random_tree(3, 2, TREE_SHARED | (_i & 4 ? TREE_OWN_NODES : 0));
  gnn_input *in = noise_input(SAMPLES, 3, -1, 1);
  if (_i & 1) in = gnn_gaussian_noise_new(in, 0);
  gnn_output *out = _i & 2 ? gnn_filewriter_with_file_new("y") : gnn_memory_output_new(SAMPLES, 2);
  if (_i & 2) gnn_filewriter_set_format(out, "%.17g ");
  gnn_eval *eval = gnn_eval_new(net, in, out);
  ck_assert(GNN_EVAL_GET_INPUT(eval) == in && GNN_EVAL_GET_OUTPUT(eval) == out && GNN_EVAL_AMOUNT(eval) == SAMPLES);
  ck_assert(gnn_eval_pats(eval, 0, 30) == 0 && gnn_eval_pats(eval, 30, 1000) == 0);
  if (!(_i & 2)) gnn_memory_output_save(out, "y");
  gsl_matrix *results = gnn_matrix_load("y");
  gsl_vector *y = VECTOR(0, 0);
  ck_assert_uint_eq(results->size1, SAMPLES);
  for (size_t k = 0; k < SAMPLES; k++) {
    gnn_node_evaluate_f(net, gnn_input_get(in, k), y);
    assert_close(gsl_matrix_ptr(results, k, 0), y->data, 2, 1e-12);
  }
  gsl_matrix_free(results);
  gnn_eval_destroy(eval), gnn_output_destroy(out), gnn_input_destroy(in), gnn_node_destroy(net);
}
END_TEST

static double state = 1;

static const gsl_vector *get_state(gnn_input *in, size_t k) {
  static const gsl_vector view = {1, 1, &state, NULL, 0};
  (void)in, (void)k;
  return &view;
}

static int put_state(gnn_output *out, size_t k, const gsl_vector *v) {
  (void)out;
  state = v->data[0];
  return k == 9 ? GSL_EOF : 0;
}

START_TEST(a_programs_output_may_feed_its_input) {
  gnn_node *doubling = gnn_affine_new(1, 2, 0);
  gnn_input in;
  gnn_output out;
  gnn_input_init(&in, 20, 1, NULL, get_state, NULL);
  gnn_output_stream_init(&out, NULL, put_state, NULL);
  gnn_eval *eval = gnn_eval_new(doubling, &in, &out);
  ck_assert_int_eq(gnn_eval_all(eval), GSL_EOF);
  ck_assert_double_eq(state, 1024);
  gnn_eval_destroy(eval), gnn_node_destroy(doubling);
}
END_TEST

static gnn_output *results;
static gsl_matrix *samples;

static const gsl_vector *get_previous_result(gnn_input *in, size_t k) {
  state = k ? gsl_matrix_get(gnn_memory_output_get_matrix(results), k - 1, 0) : 1;
  return get_state(in, k);
}

static int put_next_sample(gnn_output *out, size_t k, const gsl_vector *v) {
  (void)out;
  gsl_matrix_set(samples, (k + 1) % samples->size1, 0, v->data[0]);
  return 0;
}

START_TEST(results_may_be_fed_back_through_a_matrix) {
  gnn_node *doubling = gnn_affine_new(1, 2, 0);
  samples = gsl_matrix_calloc(10, 1), results = gnn_memory_output_new(10, 1);
  samples->data[0] = 1;
  gnn_input own_in, *in = gnn_memory_input_new_from_matrix(samples);
  gnn_output own_out;
  gnn_input_init(&own_in, 10, 1, NULL, get_previous_result, NULL);
  gnn_output_stream_init(&own_out, NULL, put_next_sample, NULL);
  gnn_eval *eval = _i ? gnn_eval_new(doubling, &own_in, results) : gnn_eval_new(doubling, in, &own_out);
  ck_assert_int_eq(gnn_eval_all(eval), 0);
  ck_assert_double_eq(_i ? gnn_memory_output_get_matrix(results)->data[9] : samples->data[0], 1024);
  gnn_eval_destroy(eval), gnn_output_destroy(results), gnn_input_destroy(in), gnn_node_destroy(doubling);
}
END_TEST

START_TEST(both_interfaces_give_the_same_net) {
  enum { N = 7, H = 13, M = 3, PATTERNS = 211 };
  static double x[PATTERNS][N], t[PATTERNS][M];
  struct problem p = {perceptron(N, H, M), gnn_mse_new(M), noise_set(PATTERNS, N, M, 0)};
  gnn_input *in = gnn_simple_set_get_inputs(p.data);
  gnn_output *out = gnn_memory_output_new(PATTERNS, M);
  gnn_eval *eval = gnn_eval_new(p.net, in, out);
  gnn_eval_all(eval);
  gsl_vector *w = parameters_of(p.net), *gradient = gradient_of(p);

  NN *nn = nn_create("%d %d %d", N, H, M);
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_set_actfunc(nn, 2, 0, "linear");
  nn_set_weights(nn, w->data);
  for (size_t k = 0; k < PATTERNS; k++) {
    memcpy(x[k], gnn_input_get(in, k)->data, sizeof x[k]);
    memcpy(t[k], gnn_input_get(gnn_simple_set_get_outputs(p.data), k)->data, sizeof t[k]);
    nn_forward(nn, x[k]);
    assert_close(gsl_matrix_const_ptr(gnn_memory_output_get_matrix(out), k, 0), nn->y, M, 1e-14);
  }

  /* NODElib's error is half the mean squared error. */
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrices(x[0], t[0], N, M, PATTERNS));
  ck_assert_double_eq_tol(2 * nn_offline_grad(nn, set, NULL), cost_of(p), 1e-14);
  nn_get_grads(nn, w->data);
  gsl_vector_scale(w, 2);
  assert_close(gradient->data, w->data, w->size, 1e-14);

  dsm_destroy_matrix(dataset_destroy(set)), nn_destroy(nn);
  gsl_vector_free(w), gsl_vector_free(gradient), gnn_eval_destroy(eval), gnn_output_destroy(out);
  problem_free(p);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, batches_match_single_patterns_on_random_trees, 0, 108);
  tcase_add_loop_test(tests, the_gradient_is_that_of_the_mean_cost, 0, 48);
  tcase_add_test(tests, a_shared_first_layer_has_the_right_input_gradient);
  tcase_add_test(tests, a_penalty_may_list_handles_in_any_order_and_from_other_trees);
  tcase_add_loop_test(tests, every_stack_of_data_sets_gives_the_same_means, 0, 16);
  tcase_add_test(tests, a_programs_data_set_is_read_once_in_order);
  tcase_add_loop_test(tests, bad_patterns_are_refused_on_both_routes, 0, 2);
  tcase_add_loop_test(tests, a_pattern_of_weight_zero_may_hold_anything, 0, 16);
  tcase_add_test(tests, sizes_must_agree);
  tcase_add_loop_test(tests, outputs_match_single_patterns, 0, 16);
  tcase_add_test(tests, a_programs_output_may_feed_its_input);
  tcase_add_loop_test(tests, results_may_be_fed_back_through_a_matrix, 0, 2);
  tcase_add_test(tests, both_interfaces_give_the_same_net);
}
