/* Lines, searches along them, and Hessians. */
#include <libgnn/gnn_hessian.h> /* first, since it must stand alone */

#include "tests/gnn/problems.h"

static const gnn_line_search_type searches[] = {gnn_line_search_golden, gnn_line_search_brent,
                                                gnn_line_search_charalambous, gnn_line_search_simple};

/* One weight node, so that the cost is a parabola along any line. */
static struct problem linear_problem(void) {
  gnn_node *net = shaken(gnn_weight_new(2, 2), 1);
  return (struct problem){net, gnn_mse_new(2), noise_set(15, 2, 2, 1)};
}

static gnn_line *line_for(struct problem p, gsl_vector *direction) {
  return gnn_line_new(gnn_grad_new(p.net, p.crit, p.data), direction);
}

static void line_free(gnn_line *line) {
  gnn_grad *grad = line->grad;
  gnn_line_destroy(line);
  gnn_grad_destroy(grad);
}

START_TEST(a_line_moves_only_free_parameters) {
  struct problem p = linear_problem();
  gnn_pbundle_set_f_at(p.net->pb, 1, 1);
  gnn_line *line = line_for(p, NULL);
  ck_assert(gsl_vector_isnull(gnn_line_get_direction(line)));
  gnn_line_set_direction(line, VECTOR(1, 2, 3, 4, 5, 6));
  gnn_line_all(line, 0.6, gnnLineE);
  double above = line->error;
  gnn_line_all(line, 0.4, gnnLineE);
  double below = line->error;
  gnn_line_all(line, 0.5, gnnLineDE);
  ck_assert_double_eq_tol(line->derivative, (above - below) / 0.2, 1e-11);
  ck_assert_double_eq(line->error, cost_of(p));
  ck_assert_double_eq(gnn_pbundle_get_w_at(p.net->pb, 1), gnn_line_get_origin(line)->data[1]);
  ck_assert_double_eq(gnn_pbundle_get_w_at(p.net->pb, 3), gnn_line_get_origin(line)->data[3] + 2);
  assert_invalid(gnn_line_set_origin(line, VECTOR(1)));
  assert_invalid(gnn_line_all(line, NAN, gnnLineE));
  assert_refused(gnn_line_new(line->grad, VECTOR(1)), NULL);
  line_free(line);
  problem_free(p);
}
END_TEST

START_TEST(searches_find_the_bottom_of_a_parabola) {
  struct problem p = linear_problem();
  gnn_line *line = line_for(p, VECTOR(1, -2, 0.5, 1, 3, -1));
  gnn_line_pats(line, 1, gnnLineDE, 2, 9);
  double slope_at_1 = line->derivative;
  gnn_line_pats(line, 0, gnnLineDE, 2, 9);
  double bottom = line->derivative / (line->derivative - slope_at_1);

  double a = _i & 4 ? 30 : 0, b = a + 0.001, c, fa, fb, fc, step;
  ck_assert_int_eq(gnn_line_search_bracket(line, 2, 9, &a, &b, &c, &fa, &fb, &fc), 0);
  ck_assert((b - a) * (c - b) > 0 && fb <= fa && fb <= fc);
  double cost = searches[_i % 4](line, 2, 9, a, b, c, &step, 1e-6);
  ck_assert_double_eq_tol(step / bottom, 1, 1e-5);
  gnn_grad_pats(line->grad, gnnGradE, 2, 9);
  ck_assert_double_eq(cost, line->grad->me);
  assert_refused(searches[_i % 4](line, 2, 9, a, b, c, &step, 0), 0);
  assert_refused(searches[_i % 4](line, 2, 9, 0, 2, 1, &step, 1e-6), 0);
  assert_invalid(gnn_line_search_bracket(line, 2, 9, &a, &a, &c, &fa, &fb, &fc));
  line_free(line);
  problem_free(p);
}
END_TEST

static double falling(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  (void)crit, (void)t;
  return -y->data[0];
}

static double cliff(gnn_criterion *crit, const gsl_vector *y, const gsl_vector *t) {
  return y->data[0] > 50 ? NAN : falling(crit, y, t);
}

/* The cost is flat, falls for ever, or falls until it is NaN. */
START_TEST(searches_end_quietly_without_a_minimum) {
  struct problem p = linear_problem();
  p.crit->e = _i == 2 ? cliff : falling;
  gnn_line *line = line_for(p, VECTOR(0, 0, 0, 0, _i > 0, 0));
  double start = cost_of(p), a = 0, b = 0.1, c, fa, fb, fc, step;
  ck_assert_int_eq(gnn_line_search_bracket(line, 0, 15, &a, &b, &c, &fa, &fb, &fc), 0);
  for (int i = 0; i < 4; i++) {
    double cost = searches[i](line, 0, 15, a, b, c, &step, 1e-300);
    ck_assert(isfinite(cost) && isfinite(step) && cost <= fb && (_i ? cost < start - 40 : cost == start));
  }
  line_free(line);
  problem_free(p);
}
END_TEST

/* For a linear node the outer products are the exact Hessian, so the two routes must agree. */
START_TEST(differences_agree_with_outer_products) {
  enum { L = 6 };
  struct problem p = linear_problem();
  gnn_pbundle_set_f_at(p.net->pb, 2, _i);
  gnn_line *line = line_for(p, NULL);
  gsl_matrix *h = gsl_matrix_alloc(L, L), *outer = gsl_matrix_alloc(L, L), *inverse = gsl_matrix_alloc(L, L);
  gsl_vector *v = VECTOR(1, -2, 0.5, 1, 3, -1), *product = gsl_vector_alloc(L), *diagonal = gsl_vector_alloc(L);
  gnn_hessian_finite_differences(line, h, 1e-3);
  gnn_hessian_diagonal(line, diagonal, 1e-3);
  gnn_hessian_vector_mult(line, v, product, 1e-3);
  ck_assert(gsl_vector_equal(p.net->ph->w, line->w));
  gnn_hessian_levenberg_marquadt_init(line->grad, outer);
  gnn_hessian_inverse_init(line->grad, inverse, 0.25);
  for (size_t k = 0; k < 15; k++) {
    gnn_hessian_levenberg_marquadt(line->grad, outer, k);
    gnn_hessian_inverse(line->grad, inverse, k);
  }
  for (size_t i = 0; i < L; i++) {
    double row_times_v = 0;
    for (size_t j = 0; j < L; j++) {
      double identity = 0.25 * gsl_matrix_get(inverse, i, j);
      for (size_t k = 0; k < L; k++) identity += gsl_matrix_get(inverse, i, k) * gsl_matrix_get(outer, k, j);
      ck_assert_double_eq_tol(identity, i == j, 1e-12);
      ck_assert_double_eq_tol(gsl_matrix_get(h, i, j), gsl_matrix_get(outer, i, j) / line->grad->mp, 1e-10);
      row_times_v += gsl_matrix_get(h, i, j) * v->data[j];
    }
    ck_assert_double_eq_tol(product->data[i], row_times_v, 1e-10);
    ck_assert_double_eq_tol(diagonal->data[i], gsl_matrix_get(h, i, i), 1e-10);
  }
  assert_invalid(gnn_hessian_diagonal(line, diagonal, 0));
  assert_invalid(gnn_hessian_vector_mult(line, VECTOR(1), product, 1e-3));
  assert_invalid(gnn_hessian_inverse(line->grad, inverse, 15));
  assert_invalid(gnn_hessian_finite_differences(line, NULL, 1e-3));
  gsl_matrix_free(h), gsl_matrix_free(outer), gsl_matrix_free(inverse), gsl_vector_free(product),
      gsl_vector_free(diagonal);
  line_free(line);
  problem_free(p);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_line_moves_only_free_parameters);
  tcase_add_loop_test(tests, searches_find_the_bottom_of_a_parabola, 0, 8);
  tcase_add_loop_test(tests, searches_end_quietly_without_a_minimum, 0, 3);
  tcase_add_loop_test(tests, differences_agree_with_outer_products, 0, 2);
}
