/* What each type of node computes, against plain loops, and at the edges of its range. */
#include "tests/support/suite.h"
#include "trees.h"

#include <libgnn.h>

#include <float.h>
#include <math.h>
#include <string.h>

enum { ROOM = 128 };

static void run_f(gnn_node *node, double *x, double *y) {
  gsl_vector in = gsl_vector_view_array(x, node->n).vector, out = gsl_vector_view_array(y, node->m).vector;
  ck_assert_int_eq(gnn_node_evaluate_f(node, &in, &out), 0);
}

/* Leaves dw in the handles. */
static void run_backward(gnn_node *node, double *dy, double *dx) {
  gsl_vector out = gsl_vector_view_array(dy, node->m).vector, in = gsl_vector_view_array(dx, node->n).vector;
  gnn_node_evaluate_init(node);
  ck_assert_int_eq(gnn_node_evaluate_dx(node, &out, &in), 0);
  ck_assert_int_eq(gnn_node_eval_dw(node), 0);
}

static void expect_and_destroy(gnn_node *node, double *x, const double *expected) {
  double y[ROOM];
  run_f(node, x, y);
  ck_assert_msg(relative_error(y, expected, node->m) < 1e-14, "%s, %d to %d", node->type, node->n, node->m);
  gnn_node_destroy(node);
}

static const int sizes[] = {1, 2, 3, 8, 13};
enum { SIZES = sizeof sizes / sizeof *sizes };

START_TEST(elementwise_nodes) {
  int n = sizes[_i];
  double x[ROOM], y[ROOM], total = 0;
  fill_noise(x, n, 3);
  for (int i = 0; i < n; i++) y[i] = tanh(x[i]);
  expect_and_destroy(gnn_tanh_standard_new(n), x, y);
  for (int i = 0; i < n; i++) y[i] = 1.7159 * tanh(2 * x[i] / 3);
  expect_and_destroy(gnn_tanh_enhanced_new(n), x, y);
  for (int i = 0; i < n; i++) y[i] = 1 / (1 + exp(-x[i]));
  expect_and_destroy(gnn_logistic_standard_new(n), x, y);
  for (int i = 0; i < n; i++) y[i] = -2 / (1 + exp(-0.3 * x[i]));
  expect_and_destroy(gnn_logistic_new(n, -2, 0.3), x, y);
  for (int i = 0; i < n; i++) total += exp(x[i]);
  for (int i = 0; i < n; i++) y[i] = exp(x[i]) / total;
  expect_and_destroy(gnn_softmax_new(n), x, y);
  for (int i = 0; i < n; i++) y[i] = exp(-x[i] * x[i] / 2);
  expect_and_destroy(gnn_gaussian_standard_new(n), x, y);
  expect_and_destroy(gnn_affine_standard_new(n), x, x);

  gnn_node *node = shaken(gnn_gaussian_new(n, 2, 3), 1);
  const double *w = node->ph->w->data;
  for (int i = 0; i < n; i++) y[i] = w[i] * exp(-x[i] * x[i] / (2 * w[n + i] * w[n + i]));
  expect_and_destroy(node, x, y);
  node = shaken(gnn_affine_new(n, 2, 3), 1), w = node->ph->w->data;
  for (int i = 0; i < n; i++) y[i] = w[i] * x[i] + w[n + i];
  expect_and_destroy(node, x, y);
}
END_TEST

START_TEST(nodes_that_change_the_size) {
  int n = sizes[_i / SIZES], m = sizes[_i % SIZES], slices = (n + m - 1) / m;
  double x[ROOM], y[ROOM], total = 0;
  fill_noise(x, n, 3);

  gnn_node *node = shaken(gnn_weight_new(n, m), 1);
  const double *w = node->ph->w->data;
  memcpy(y, w + m * n, m * sizeof *y);
  for (int k = 0; k < m * n; k++) y[k / n] += w[k] * x[k % n];
  expect_and_destroy(node, x, y);

  node = shaken(gnn_prototype_new(n, m, 0, 0), 1), w = node->ph->w->data;
  memset(y, 0, sizeof y);
  for (int k = 0; k < m * n; k++) y[k / n] = hypot(y[k / n], x[k % n] - w[k]);
  expect_and_destroy(node, x, y);

  node = gnn_divergence_new(n, m);
  ck_assert_uint_eq(((gnn_divergence *)node)->rep, (m + n - 1) / n);
  for (int j = 0; j < m; j++) y[j] = x[j % n];
  expect_and_destroy(node, x, y);

  node = gnn_convergence_new(n, m);
  ck_assert_uint_eq(((gnn_convergence *)node)->rep, slices);
  memset(y, 0, sizeof y);
  for (int i = 0; i < n; i++) y[i % m] += x[i] / slices;
  expect_and_destroy(node, x, y);
  expect_and_destroy(gnn_gcomm_new(n, m), x, y);

  node = shaken(gnn_gcomm_new(n, m), 1), w = node->ph->w->data;
  ck_assert_int_eq(gnn_node_param_get_size(node), slices);
  memset(y, 0, sizeof y);
  for (int k = 0; k < slices; k++) total += exp(w[k]);
  for (int i = 0; i < n; i++) y[i % m] += exp(w[i / m]) / total * x[i];
  expect_and_destroy(node, x, y);
}
END_TEST

START_TEST(quadric_follows_its_macro) {
  expect_and_destroy(gnn_quadric_new(3), (double[]){2, 3, 5}, (double[]){4, 6, 10, 9, 15, 25});
  double x[ROOM], y[ROOM];
  fill_noise(x, 11, 1);
  for (int i = 1; i <= 11; i++)
    for (int j = i; j <= 11; j++) y[GNN_QUADRIC_K(i, j, 11) - 1] = x[i - 1] * x[j - 1];
  expect_and_destroy(gnn_quadric_new(11), x, y);
}
END_TEST

START_TEST(containers_route_their_slices) {
  gnn_node *row = gnn_parallel_new(3, gnn_quadric_new(2), gnn_convergence_new(3, 1), gnn_affine_new(1, 2, 1));
  const int layout[3][4] = {{0, 2, 0, 3}, {2, 3, 3, 1}, {5, 1, 4, 1}};
  for (int i = 0; i < 3; i++) {
    ck_assert_int_eq(gnn_parallel_get_input_offset(row, i), layout[i][0]);
    ck_assert_int_eq(gnn_parallel_get_input_length(row, i), layout[i][1]);
    ck_assert_int_eq(gnn_parallel_get_output_offset(row, i), layout[i][2]);
    ck_assert_int_eq(gnn_parallel_get_output_length(row, i), layout[i][3]);
    ck_assert_uint_eq(((gnn_parallel *)row)->out_off[i], layout[i][2]);
  }
  gnn_node *chain = gnn_serial_new(2, row, gnn_serial_new(1, gnn_affine_new(5, -1, 0)));
  ck_assert(gnn_serial_get_size(chain) == 2 && gnn_serial_get_node(chain, 0) == row);
  expect_and_destroy(chain, (double[]){2, 3, 1, 2, 6, 10}, (double[]){-4, -6, -9, -3, -21});
}
END_TEST

START_TEST(filter_sums_its_delays) {
  enum { MOST = 3, STEPS = 9 };
  const int n = 1 + _i % MOST, m = 1 + _i / MOST % MOST, delay = 2 * (_i / MOST / MOST);
  gnn_node *node = shaken(gnn_fir_new(n, m, delay), 1);
  const double *w = node->ph->w->data;
  double x[STEPS][MOST], dy[MOST], y[MOST], dx[MOST];
  for (int t = 0; t < STEPS; t++) {
    double expected_y[MOST] = {0}, expected_dx[MOST] = {0}, expected_dw[ROOM] = {0};
    fill_noise(x[t], n, 1), fill_noise(dy, m, 1);
    for (int d = 0, k = 0; d <= delay && d <= t; d++)
      for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++, k++) {
          expected_y[j] += w[k] * x[t - d][i];
          expected_dw[k] = dy[j] * x[t - d][i];
          if (d == 0) expected_dx[i] += w[k] * dy[j];
        }
    run_f(node, x[t], y);
    run_backward(node, dy, dx);
    ck_assert_double_lt(relative_error(y, expected_y, m), 1e-14);
    ck_assert_double_lt(relative_error(dx, expected_dx, n), 1e-14);
    ck_assert_double_lt(relative_error(node->ph->dw->data, expected_dw, (delay + 1) * m * n), 1e-14);
  }
  gnn_node_destroy(node);
}
END_TEST

START_TEST(constants_apply_from_the_next_evaluation) {
  gnn_node *node = gnn_tanh_standard_new(1);
  gnn_tanh_set_a(node, 3), gnn_tanh_set_b(node, 0.5);
  ck_assert(gnn_tanh_get_a(node) == 3 && gnn_tanh_get_b(node) == 0.5);
  expect_and_destroy(node, (double[]){2}, (double[]){3 * tanh(1)});
  node = gnn_logistic_new(1, 4, 5);
  ck_assert(gnn_logistic_get_a(node) == 4 && gnn_logistic_get_b(node) == 5);
  gnn_logistic_set_a(node, 1), gnn_logistic_set_b(node, 1);
  expect_and_destroy(node, (double[]){2}, (double[]){1 / (1 + exp(-2))});
}
END_TEST

START_TEST(huge_inputs_do_not_overflow) {
  double near = 1 / (1 + exp(-1));
  expect_and_destroy(gnn_softmax_new(3), (double[]){1000, 1001, -1000}, (double[]){1 - near, near, 0});
  expect_and_destroy(gnn_softmax_new(3), (double[]){DBL_MAX, -DBL_MAX, DBL_MAX}, (double[]){0.5, 0, 0.5});
  expect_and_destroy(gnn_softmax_new(2), (double[]){-1e300, -1e300}, (double[]){0.5, 0.5});
  expect_and_destroy(gnn_logistic_new(3, 2, 10), (double[]){DBL_MAX, -DBL_MAX, -800}, (double[]){2, 0, 0});
  gnn_node *committee = gnn_gcomm_new(2, 1);
  gnn_pbundle_set_w_at(committee->pb, 1, 1e4);
  expect_and_destroy(committee, (double[]){3, 7}, (double[]){7});
}
END_TEST

START_TEST(saturated_nodes_have_no_slope) {
  gnn_node *nodes[] = {gnn_logistic_new(2, 2, 10), gnn_tanh_enhanced_new(2), gnn_softmax_new(2),
                       gnn_gaussian_standard_new(2)};
  for (int i = 0; i < 4; i++) {
    double x[] = {1e300, -1e300}, y[2], dy[] = {1, 2}, dx[2], zeros[4] = {0};
    run_f(nodes[i], x, y);
    run_backward(nodes[i], dy, dx);
    ck_assert_double_lt(relative_error(dx, zeros, 2), 1e-15);
    ck_assert(relative_error(nodes[i]->ph->dw->data, zeros, nodes[i]->ph->l) == 0);
    gnn_node_destroy(nodes[i]);
  }
}
END_TEST

START_TEST(a_prototype_at_or_near_the_input) {
  gnn_node *node = gnn_prototype_new(2, 2, 1e6, 1e6);
  gsl_matrix_set(((gnn_prototype *)node)->D, 1, 0, 1e6 - 0x1p-30);
  double x[] = {1e6, 1e6}, y[2], dy[] = {5, 7}, dx[2];
  run_f(node, x, y);
  run_backward(node, dy, dx);
  ck_assert(y[0] == 0 && y[1] == 0x1p-30 && gsl_vector_get(((gnn_prototype *)node)->y, 1) == y[1]);
  ck_assert_double_lt(relative_error(dx, (double[]){7, 0}, 2), 1e-15);
  ck_assert_double_lt(relative_error(((gnn_prototype *)node)->dD->data, (double[]){0, 0, -7, 0}, 4), 1e-15);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(a_narrow_gaussian_is_floored) {
  gnn_node *node = gnn_gaussian_standard_new(1);
  gsl_vector_set(((gnn_gaussian *)node)->v, 0, 0);
  double x = 1e-3, y, dy = 1, dx;
  run_f(node, &x, &y);
  run_backward(node, &dy, &dx);
  ck_assert_double_eq_tol(y, exp(-0.5), 1e-15);
  ck_assert_double_eq_tol(dx, -y * x / GNN_TINY, 1e-11);
  ck_assert(gsl_vector_get(((gnn_gaussian *)node)->dv, 0) == 0);
  gnn_node_destroy(node);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, elementwise_nodes, 0, SIZES);
  tcase_add_loop_test(tests, nodes_that_change_the_size, 0, SIZES * SIZES);
  tcase_add_test(tests, quadric_follows_its_macro);
  tcase_add_test(tests, containers_route_their_slices);
  tcase_add_loop_test(tests, filter_sums_its_delays, 0, 27);
  tcase_add_test(tests, constants_apply_from_the_next_evaluation);
  tcase_add_test(tests, huge_inputs_do_not_overflow);
  tcase_add_test(tests, saturated_nodes_have_no_slope);
  tcase_add_test(tests, a_prototype_at_or_near_the_input);
  tcase_add_test(tests, a_narrow_gaussian_is_floored);
}
