/* Every node's dx and dw against central differences, alone and in trees. */
#include "tests/support/suite.h"
#include "trees.h"

#include <libgnn.h>

#include <stdlib.h>

static double projected(gnn_node *node, const gsl_vector *x, const gsl_vector *dy) {
  double outputs[node->m], sum = 0;
  gsl_vector y = gsl_vector_view_array(outputs, node->m).vector;
  ck_assert_int_eq(gnn_node_evaluate_f(node, x, &y), 0);
  for (int j = 0; j < node->m; j++) sum += outputs[j] * gsl_vector_get(dy, j);
  return sum;
}

static double difference(gnn_node *node, const gsl_vector *x, const gsl_vector *dy, double *variable) {
  const double value = *variable, step = 1e-6;
  *variable = value + step;
  double above = projected(node, x, dy);
  *variable = value - step;
  double below = projected(node, x, dy);
  *variable = value;
  return (above - below) / (2 * step);
}

/* The larger error of dx and dw. Every vector has the given stride, and y is spoiled before the backward calls. */
static double derivative_error(gnn_node *node, size_t stride) {
  const size_t n = node->n, m = node->m, l = gnn_node_param_get_size(node), longest = n + m + l;
  gsl_vector *room = noise_vector(5 * longest * stride);
  const size_t sizes[] = {n, m, m, n, l};
  gsl_vector v[5], *x = v, *y = v + 1, *dy = v + 2, *dx = v + 3, *dw = v + 4;
  for (size_t i = 0; i < 5; i++) v[i] = (gsl_vector){sizes[i], stride, room->data + i * longest * stride, NULL, 0};

  ck_assert_int_eq(gnn_node_evaluate_init(node), 0);
  ck_assert_int_eq(gnn_node_evaluate_f(node, x, y), 0);
  gsl_vector_set_all(y, 1e9);
  ck_assert_int_eq(gnn_node_evaluate_dx(node, dy, dx), 0);
  ck_assert_int_eq(gnn_node_evaluate_dw(node, dw), 0);

  double exact[n + l], numeric[n + l];
  size_t k = 0;
  for (; k < n; k++) exact[k] = gsl_vector_get(dx, k), numeric[k] = difference(node, x, dy, gsl_vector_ptr(x, k));
  for (gnn_pbundle *cell = node->pb->next; cell; cell = cell->next)
    for (size_t i = 0; i < cell->ph->l; i++, k++) {
      int frozen = cell->ph->f->data[i];
      exact[k] = gsl_vector_get(dw, k - n);
      numeric[k] = frozen ? 0 : difference(node, x, dy, &cell->ph->w->data[i]);
      if (frozen) ck_assert(exact[k] == 0);
    }
  ck_assert_uint_eq(k, n + l);
  gsl_vector_free(room);
  return relative_error(exact, numeric, n + l);
}

/* The step leaves an error near 1e-10; a dropped term shows near 1e-2. */
static void check_and_destroy(gnn_node *node, double tolerance) {
  for (size_t stride = 1; stride <= 3; stride += 2) {
    double error = derivative_error(node, stride);
    ck_assert_msg(error < tolerance, "%s, %d to %d, stride %zu: %g", node->type, node->n, node->m, stride, error);
  }
  gnn_node_destroy(node);
}

static const int sizes[] = {1, 2, 3, 8, 13};
enum { SIZES = sizeof sizes / sizeof *sizes };

START_TEST(each_type_alone) {
  int n = sizes[_i / SIZES], m = sizes[_i % SIZES];
  seed_noise(_i);
  gnn_node *nodes[] = {
      gnn_weight_new(n, m),          gnn_tanh_standard_new(n),    gnn_tanh_enhanced_new(n),   gnn_tanh_new(n, 0, 2),
      gnn_logistic_standard_new(n),  gnn_logistic_new(n, -2, 3),  gnn_softmax_new(n),         gnn_quadric_new(n),
      gnn_prototype_new(n, m, 0, 0), gnn_gaussian_new(n, 1, 1.5), gnn_affine_standard_new(n), gnn_fir_new(n, m, 0),
      gnn_divergence_new(n, m),      gnn_convergence_new(n, m),   gnn_gcomm_new(n, m),        wave_new(n),
  };
  for (size_t i = 0; i < sizeof nodes / sizeof nodes[0]; i++) check_and_destroy(shaken(nodes[i], 1), 1e-8);
}
END_TEST

START_TEST(random_trees) {
  seed_noise(_i);
  for (int round = 0; round < 25; round++) {
    int n = 1 + (int)noise_below(5), m = 1 + (int)noise_below(5);
    check_and_destroy(random_tree(n, m, _i % 8), 1e-7);
  }
}
END_TEST

START_TEST(gaussians_with_no_amplitude_or_a_negative_width) {
  gnn_node *node = gnn_gaussian_standard_new(2);
  gsl_vector_set(((gnn_gaussian *)node)->a, 0, 0);
  gsl_vector_set(((gnn_gaussian *)node)->v, 1, -0.7);
  check_and_destroy(node, 1e-8);
}
END_TEST

/* The defaults' own step, 1e-3, leaves an error near 1e-7. */
START_TEST(missing_callbacks_are_differenced) {
  seed_noise(_i);
  gnn_node *leaf = shaken(wave_new(3), 0.5), *parent = shaken(residual_new(gnn_weight_new(3, 3)), 0.5);
  if (_i & 1) leaf->dx = NULL;
  if (_i & 2) leaf->dw = NULL;
  if (_i & 1) parent->dx = NULL;
  if (_i & 2) parent->dw = NULL;
  gnn_node *tree = gnn_serial_new(4, shaken(gnn_weight_new(2, 3), 1), leaf, parent, gnn_tanh_standard_new(3));
  gnn_node_param_freeze(tree, 10);
  check_and_destroy(tree, 2e-6);
}
END_TEST

/* A filter is linear, so differences are exact for it but for rounding. */
START_TEST(differences_leave_a_filters_history_alone) {
  gnn_node *trees[2];
  for (int i = 0; i < 2; i++) seed_noise(1), trees[i] = shaken(residual_new(gnn_fir_new(2, 2, 2)), 1);
  trees[1]->dx = trees[1]->dw = NULL;

  for (int t = 0; t < 5; t++) {
    gsl_vector *x = noise_vector(2), *dy = noise_vector(2);
    double results[2][17];
    for (int i = 0; i < 2; i++) {
      gsl_vector y = gsl_vector_view_array(results[i], 2).vector, dx = gsl_vector_view_array(results[i] + 2, 2).vector;
      gsl_vector dw = gsl_vector_view_array(results[i] + 4, 13).vector;
      gnn_node_evaluate_f(trees[i], x, &y);
      gnn_node_evaluate_dx(trees[i], dy, &dx);
      gnn_node_evaluate_dw(trees[i], &dw);
      ck_assert(trees[i]->x.data == x->data && trees[i]->dy.data == dy->data && trees[i]->sub[0]->x.data == x->data);
    }
    ck_assert_double_lt(relative_error(results[1], results[0], 17), 1e-11);
    gsl_vector_free(x), gsl_vector_free(dy);
  }
  gnn_node_destroy(trees[0]), gnn_node_destroy(trees[1]);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, each_type_alone, 0, SIZES * SIZES);
  tcase_add_loop_test(tests, random_trees, 0, 16);
  tcase_add_test(tests, gaussians_with_no_amplitude_or_a_negative_width);
  tcase_add_loop_test(tests, missing_callbacks_are_differenced, 1, 4);
  tcase_add_test(tests, differences_leave_a_filters_history_alone);
}
