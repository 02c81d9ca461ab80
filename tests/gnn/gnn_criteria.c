/* The three losses, weight decay and weight elimination, a pattern at a time. */
#include "tests/gnn/problems.h"

static gnn_criterion *(*const losses[])(size_t) = {gnn_mse_new, gnn_msre_new, gnn_cross_entropy_new};

START_TEST(losses_follow_their_formulas) {
  const double expected[] = {(0.09 + 0.04) / 2, (0.09 / 0.25 + 0.04) / 2, -0.5 * log(0.2) - 0.5 * log(0.8) - log(0.8)};
  const char *const types[] = {"gnn_mse", "gnn_msre", "gnn_cross_entropy"};
  gnn_criterion *crit = losses[_i](2);
  ck_assert_double_eq_tol(gnn_criterion_evaluate_e(crit, VECTOR(0.2, 0.8), VECTOR(0.5, 1)), expected[_i], 1e-15);
  ck_assert_str_eq(gnn_criterion_get_type(crit), types[_i]);
  ck_assert_uint_eq(gnn_criterion_get_size(crit), 2);
  gnn_criterion_destroy(crit);
}
END_TEST

/* The outputs lie on both sides of the cross entropy's floor, at both ends, and the vectors are strided. */
START_TEST(slopes_match_finite_differences) {
  const double outputs[] = {0.3, 0.9, 0, 5e-5, 2e-4, 1, 1 - 5e-5, -0.5, 1.5}, step = 1e-8;
  enum { M = sizeof outputs / sizeof *outputs };
  double table[M][3];
  for (int i = 0; i < M; i++) table[i][0] = outputs[i], table[i][1] = 0.5 + 0.4 * noise();
  gsl_vector y = {M, 3, &table[0][0], NULL, 0}, t = {M, 3, &table[0][1], NULL, 0}, dy = {M, 3, &table[0][2], NULL, 0};
  gnn_criterion *crit = losses[_i](M);
  gnn_criterion_evaluate_e(crit, &y, &t);
  ck_assert_int_eq(gnn_criterion_eval_dy(crit, &dy), 0);
  for (int i = 0; i < M; i++) {
    table[i][0] = outputs[i] + step;
    double above = gnn_criterion_evaluate_e(crit, &y, &t);
    table[i][0] = outputs[i] - step;
    double below = gnn_criterion_evaluate_e(crit, &y, &t);
    table[i][0] = outputs[i];
    double rounding = 4e-16 * above / step;
    ck_assert_double_eq_tol(table[i][2], (above - below) / (2 * step), rounding + 1e-6 * fabs(table[i][2]));
  }
  gnn_criterion_destroy(crit);
}
END_TEST

START_TEST(a_zero_target_has_no_relative_error) {
  gnn_criterion *crit = gnn_msre_new(2);
  gsl_vector *y = VECTOR(1, 2), *t = VECTOR(1, 0), *dy = VECTOR(7, 7);
  assert_reports(GSL_EDOM, ck_assert_double_nan(gnn_criterion_evaluate_e(crit, y, t)));
  assert_reports(GSL_EDOM, ck_assert_int_eq(gnn_criterion_evaluate_dy(crit, dy), GSL_EDOM));
  ck_assert_double_eq(dy->data[0], 7);
  gnn_criterion_destroy(crit);
}
END_TEST

START_TEST(misused_criteria_are_refused) {
  gnn_criterion *crit = gnn_mse_new(2), blank;
  assert_refused(gnn_mse_new(0), NULL);
  assert_invalid(gnn_criterion_evaluate_dy(crit, VECTOR(0, 0)));
  assert_refused(gnn_criterion_evaluate_e(crit, VECTOR(1), VECTOR(1, 2)), 0);
  assert_refused(gnn_criterion_evaluate_e(crit, VECTOR(1, 2), NULL), 0);
  assert_refused(gnn_mse_e(crit, VECTOR(1, 2), VECTOR(1, 2, 3)), 0);
  assert_refused(gnn_criterion_get_size(NULL), 0);
  assert_invalid(gnn_criterion_init(&blank, "own", 1, gnn_mse_e, NULL, NULL));
  gnn_criterion_destroy(crit);
  gnn_criterion_destroy(NULL);
}
END_TEST

/* A weight node with just these parameters. */
static gnn_node *holding(const gsl_vector *w) {
  gnn_node *node = gnn_weight_new((int)w->size - 1, 1);
  gnn_node_param_set(node, w);
  return node;
}

/* The inner cost is 0 here, which leaves the penalty. */
static double penalty(gnn_criterion *crit) {
  static double one = 1;
  static const gsl_vector same = {1, 1, &one, NULL, 0};
  return gnn_criterion_evaluate_e(crit, &same, &same);
}

static const double *penalty_gradient(gnn_criterion *crit, gnn_node *node) {
  gsl_vector *dy = VECTOR(7);
  gnn_node_evaluate_init(node);
  gnn_criterion_evaluate_dy(crit, dy);
  ck_assert_double_eq(dy->data[0], 0);
  return node->ph->dw->data;
}

START_TEST(elimination_gives_the_check_values) {
  gnn_node *node = holding(VECTOR(0, 0.5, -1, 2));
  gnn_criterion *crit = gnn_weight_elimination_new(gnn_mse_new(1), 0.1, 1, node);
  ck_assert_str_eq(gnn_criterion_get_type(crit), "gnn_weight_elimination");
  ck_assert_double_eq_tol(penalty(crit), 0.15, 1e-15);
  assert_close(penalty_gradient(crit, node), VECTOR(0, 0.064, -0.05, 0.016)->data, 4, 1e-15);

  gnn_weight_elimination_set_nu(crit, 1);
  const double scales[] = {0.01, 1e-4}, slopes[] = {50, 5000};
  for (int i = 0; i < 2; i++) {
    gnn_node_param_set(node, VECTOR(scales[i], 0, 0, 0));
    gnn_weight_elimination_set_wp(crit, scales[i]);
    ck_assert_double_eq(gnn_weight_elimination_get_wp(crit), scales[i]);
    ck_assert_double_eq_tol(penalty(crit), 0.5, 1e-15);
    assert_close(penalty_gradient(crit, node), &slopes[i], 1, 1e-14);
  }
  gnn_criterion_destroy(crit);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(the_gradient_belongs_to_the_value_at_every_scale) {
  double wp = pow(10, _i), step = 1e-5 * wp;
  gsl_vector *w = VECTOR(0.01 * wp, -0.3 * wp, wp, 4 * wp, -50 * wp);
  gnn_node *node = holding(w);
  gnn_criterion *crit = gnn_weight_elimination_new(gnn_mse_new(1), 0.7, wp, node);
  for (size_t i = 0; i < w->size; i++) {
    gnn_pbundle_set_w_at(node->pb, i, w->data[i] + step);
    double above = penalty(crit);
    gnn_pbundle_set_w_at(node->pb, i, w->data[i] - step);
    double below = penalty(crit);
    gnn_pbundle_set_w_at(node->pb, i, w->data[i]);
    ck_assert_double_eq_tol(penalty_gradient(crit, node)[i] * wp, (above - below) / (2 * step) * wp, 1e-9);
  }
  gnn_criterion_destroy(crit);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(huge_and_tiny_weights_stay_finite) {
  gnn_node *node = holding(VECTOR(1e300, 1e-300));
  gnn_criterion *crit = gnn_weight_elimination_new(gnn_mse_new(1), 1, 1e-300, node);
  ck_assert_double_eq_tol(penalty(crit), 1.5, 1e-15);
  const double *slope = penalty_gradient(crit, node);
  ck_assert_double_eq(slope[0], 0);
  ck_assert_double_eq_tol(slope[1] / 5e299, 1, 1e-14);
  gnn_criterion_destroy(crit);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(penalties_nest_read_current_weights_and_add_only_where_free) {
  gnn_node *node = holding(VECTOR(1, 1, -1, 3));
  gnn_pbundle_set_f_at(node->pb, 1, 1);
  gnn_criterion *decay = gnn_weight_decay_new(gnn_mse_new(1), 0.5, node);
  gnn_criterion *both = gnn_weight_elimination_new(decay, 2, 1, node);
  ck_assert_double_eq(gnn_weight_decay_get_nu(decay), 0.5);
  ck_assert_double_eq_tol(penalty(both), 0.25 * 12 + 2 * 2.4, 1e-14);
  gnn_pbundle_set_w_at(node->pb, 3, 0);
  assert_close(penalty_gradient(both, node), VECTOR(1.5, 0, -1.5, 0)->data, 4, 1e-15);
  gnn_criterion_evaluate_dy(both, VECTOR(0));
  assert_close(node->ph->dw->data, VECTOR(3, 0, -3, 0)->data, 4, 1e-15);
  gnn_criterion_destroy(both);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(a_bundle_may_be_empty_and_may_grow) {
  gnn_node *node = holding(VECTOR(1, 0.01));
  gnn_criterion *none = gnn_weight_elimination_new_with_type(gnn_mse_new(1), 1, 1, node, "gnn_fir");
  ck_assert_double_eq(penalty(none), 0);
  ck_assert_int_eq(gnn_weight_elimination_prun(none, INFINITY), 0);
  gnn_criterion_destroy(none);

  gnn_pbundle *bundle = gnn_pbundle_new();
  gnn_criterion *crit = gnn_weight_elimination_new_with_pbundle(gnn_mse_new(1), 1, 1, bundle);
  ck_assert_double_eq(penalty(crit), 0);
  gnn_pbundle_insert(bundle, node->ph, 1);
  gnn_weight_elimination_prun(crit, 0.1);
  ck_assert_double_eq_tol(penalty(crit), 0.5, 1e-15);
  gnn_node_destroy(node);
  gnn_criterion_destroy(crit);
}
END_TEST

START_TEST(pruning_is_strict_and_unfreezes_nothing) {
  gnn_node *node = holding(VECTOR(0.05, -0.1, NAN, -0.05, 2));
  gnn_pbundle_set_f_at(node->pb, 3, 1);
  gnn_pbundle_set_f_at(node->pb, 4, 1);
  gnn_criterion *crit = gnn_weight_elimination_new(gnn_mse_new(1), 1, 1, node);
  const double *w = node->ph->w->data;
  gnn_weight_elimination_prun(crit, 0);
  assert_invalid(gnn_weight_elimination_prun(crit, NAN));
  ck_assert_int_eq(gnn_pbundle_get_n_free(node->pb), 3);
  ck_assert_int_eq(gnn_weight_elimination_prun(crit, 0.1), 0);
  ck_assert(w[0] == 0 && w[1] == -0.1 && isnan(w[2]) && w[3] == 0 && w[4] == 2);
  ck_assert_mem_eq(node->ph->f->data, ((int[]){1, 0, 0, 1, 1}), 5 * sizeof(int));
  gnn_weight_elimination_prun(crit, INFINITY);
  ck_assert(w[1] == 0 && isnan(w[2]) && w[4] == 0);
  gnn_criterion_destroy(crit);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(a_failed_constructor_takes_nothing) {
  const double settings[][2] = {{-1, 1}, {NAN, 1}, {INFINITY, 1}, {1, 0}, {1, NAN}, {1, INFINITY}};
  double nu = settings[_i][0], wp = settings[_i][1];
  gnn_node *node = holding(VECTOR(1, 2));
  gnn_criterion *inner = gnn_mse_new(1);
  gnn_pbundle *bundle = gnn_node_sub_search_params(node, "gnn_weight");
  assert_refused(gnn_weight_elimination_new_with_pbundle(inner, nu, wp, bundle), NULL);
  assert_refused(gnn_weight_elimination_new_with_pbundle(inner, 1, 1, NULL), NULL);
  assert_refused(gnn_weight_decay_new_with_pbundle(NULL, 1, bundle), NULL);
  inner->m = 0; /* so that it is the base's initialisation that fails */
  assert_refused(gnn_weight_decay_new_with_pbundle(inner, 1, bundle), NULL);
  inner->m = 1;

  watch_reports();
  ck_assert_ptr_null(gnn_weight_elimination_new(inner, nu, wp, node));
  ck_assert(reports.count == 2 && reports.code == GSL_EFAILED);
  ck_assert_ptr_null(gnn_weight_decay_new(inner, 1, NULL));
  ck_assert(reports.count == 4 && reports.code == GSL_EFAILED);

  gnn_criterion *crit = gnn_weight_elimination_new_with_pbundle(inner, 3, 4, bundle);
  assert_invalid(nu == 1 ? gnn_weight_elimination_set_wp(crit, wp) : gnn_weight_elimination_set_nu(crit, nu));
  ck_assert(gnn_weight_elimination_get_nu(crit) == 3 && gnn_weight_elimination_get_wp(crit) == 4);
  gnn_criterion_destroy(crit);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(an_inner_failure_is_passed_up) {
  gnn_node *node = holding(VECTOR(1, 2));
  gnn_criterion *inner = own_criterion(gnn_mse_new(1)), *crit = gnn_weight_elimination_new(inner, 1, 1, node);
  penalty(crit);
  ((struct own_criterion *)inner)->status = GSL_ERANGE;
  ck_assert_int_eq(gnn_criterion_evaluate_dy(crit, VECTOR(0)), GSL_ERANGE);
  ck_assert(gsl_vector_isnull(node->ph->dw));
  assert_refused(gnn_weight_elimination_e(crit, VECTOR(1), VECTOR(1, 2)), 0);
  gnn_criterion_destroy(crit);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(another_kind_of_criterion_is_refused) {
  gnn_node *node = holding(VECTOR(1, 2));
  gnn_criterion *inner = gnn_mse_new(1), *decay = gnn_weight_decay_new(inner, 1, node);
  assert_invalid(gnn_weight_elimination_set_nu(inner, 1));
  assert_invalid(gnn_weight_elimination_prun(decay, 1));
  assert_refused(gnn_weight_elimination_get_wp(decay), 0);
  assert_refused(gnn_weight_decay_get_nu(inner), 0);
  assert_invalid(gnn_weight_decay_set_nu(NULL, 1));
  gnn_criterion_destroy(decay);
  gnn_node_destroy(node);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, losses_follow_their_formulas, 0, 3);
  tcase_add_loop_test(tests, slopes_match_finite_differences, 0, 3);
  tcase_add_test(tests, a_zero_target_has_no_relative_error);
  tcase_add_test(tests, misused_criteria_are_refused);
  tcase_add_test(tests, elimination_gives_the_check_values);
  tcase_add_loop_test(tests, the_gradient_belongs_to_the_value_at_every_scale, -4, 4);
  tcase_add_test(tests, huge_and_tiny_weights_stay_finite);
  tcase_add_test(tests, penalties_nest_read_current_weights_and_add_only_where_free);
  tcase_add_test(tests, a_bundle_may_be_empty_and_may_grow);
  tcase_add_test(tests, pruning_is_strict_and_unfreezes_nothing);
  tcase_add_loop_test(tests, a_failed_constructor_takes_nothing, 0, 6);
  tcase_add_test(tests, an_inner_failure_is_passed_up);
  tcase_add_test(tests, another_kind_of_criterion_is_refused);
}
