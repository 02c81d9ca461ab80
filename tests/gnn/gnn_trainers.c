/* Minibatches and epochs, and the six trainers. */
#include "tests/gnn/problems.h"

enum { L = 26 }; /* the parameters of small_problem */

static int process_twice(gnn_trainer *trainer) {
  int status = gnn_trainer_batch_process(trainer);
  return status ? status : gnn_trainer_batch_process(trainer);
}

START_TEST(epochs_count_each_minibatch_once) {
  struct problem p = small_problem(10);
  p.data = own_set(p.data);
  gnn_trainer *trainer = malloc(sizeof *trainer);
  memset(trainer, 0xA5, sizeof *trainer);
  gnn_trainer_init(trainer, "idle", p.net, p.crit, p.data, NULL, process_twice, NULL);
  ck_assert_uint_eq(gnn_trainer_batch_get_size(trainer), 10);
  assert_invalid(gnn_trainer_batch_set_size(trainer, 0));
  gnn_trainer_batch_set_size(trainer, 99);
  ck_assert_uint_eq(gnn_trainer_batch_get_size(trainer), 10);
  gnn_trainer_batch_set_size(trainer, 4);
  gnn_grad *so_far = gnn_grad_new(p.net, p.crit, p.data);
  const size_t ends[] = {4, 8, 10};
  for (size_t call = 0; call < 7; call++) {
    if (call == 4) gnn_trainer_batch_process(trainer);
    gnn_grad_pats(so_far, gnnGradE, 0, ends[call % 3]);
    ck_assert_double_eq_tol(gnn_trainer_train(trainer), so_far->me, 1e-14);
    ck_assert_double_eq_tol(trainer->sump, so_far->mp, 1e-13);
    ck_assert_uint_eq(gnn_trainer_get_pattern_index(trainer), ends[call % 3] % 10);
    ck_assert_uint_eq(gnn_trainer_get_epoch(trainer), (call + 1) / 3);
    ck_assert_uint_eq(((struct own_set *)p.data)->resets, (call + 1) / 3);
  }
  ck_assert_ptr_eq(gnn_trainer_batch_get_dw(trainer), trainer->grad->mdw);
  gnn_trainer_reset(trainer);
  ck_assert(trainer->s == 0 && trainer->epoch == 0 && trainer->sume == 0 && trainer->sump == 0 && trainer->n == 4);
  gnn_grad_destroy(so_far), gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

START_TEST(steps_without_a_search_follow_their_formulas) {
  struct problem p = small_problem(12);
  gnn_trainer *trainer = trainer_for(_i, p);
  if (_i == RPROP) gnn_rprop_set_delta0(trainer, 0.05), gnn_rprop_set_deltamax(trainer, 0.08);
  double move[L] = {0}, previous[L] = {0}, delta[L];
  for (int i = 0; i < L; i++) delta[i] = 0.05;
  for (int step = 0; step < 25; step++) {
    if (step == 10) shaken(p.net, 0.1);
    gsl_vector *w = parameters_of(p.net), *gradient = gradient_of(p);
    for (int i = 0; i < L; i++) {
      double g = gradient->data[i], agreement = g * previous[i];
      if (_i != RPROP)
        move[i] = (_i == MOMENTUM ? 0.8 : 0) * move[i] - 0.1 * g;
      else if (agreement < 0)
        delta[i] = fmax(delta[i] * 0.5, 1e-6), move[i] = -move[i], previous[i] = 0;
      else
        delta[i] = fmin(delta[i] * (agreement > 0 ? 1.2 : 1), 0.08), move[i] = -copysign(delta[i], g), previous[i] = g;
      w->data[i] += move[i];
    }
    gnn_trainer_train(trainer);
    gnn_node_param_get(p.net, gradient);
    assert_close(gradient->data, w->data, L, 1e-14);
    gsl_vector_free(w), gsl_vector_free(gradient);
  }
  gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

/* With exact searches, each of these methods solves a quadratic in as many steps as it has parameters. */
START_TEST(searching_trainers_finish_a_quadratic) {
  const gnn_conjugate_gradient_beta betas[] = {gnn_conjugate_gradient_hestenes_stiefel,
                                               gnn_conjugate_gradient_fletcher_reeves};
  struct problem p = {shaken(gnn_weight_new(4, 1), 1), gnn_mse_new(1), NULL};
  p.data = noise_set(8, 4, 1, 1);
  gnn_trainer *trainer = trainer_for(_i < TRAINERS ? _i : CONJUGATE, p);
  if (_i >= TRAINERS) ((gnn_conjugate_gradient *)trainer)->beta = betas[_i - TRAINERS];
  for (int step = 0; step < 5; step++) gnn_trainer_train(trainer);
  gsl_vector *gradient = gradient_of(p);
  assert_close(gradient->data, VECTOR(0, 0, 0, 0, 0)->data, 5, 1e-7);

  /* At the bottom every formula would divide by 0. */
  double lowest = cost_of(p);
  for (int step = 0; step < 20; step++) ck_assert_double_le(gnn_trainer_train(trainer), lowest * (1 + 1e-15));
  gsl_vector_free(gradient), gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

START_TEST(pruned_weights_stay_zero) {
  int kind = _i % TRAINERS, warm_up = _i / TRAINERS % 2 ? 7 : 0, own = _i / TRAINERS / 2;
  struct problem p = small_problem(30);
  p.crit = gnn_weight_elimination_new(own ? own_criterion(p.crit) : p.crit, 1e-3, 0.3, p.net);
  gnn_trainer *trainer = trainer_for(kind, p);
  for (int step = 0; step < warm_up; step++) gnn_trainer_train(trainer);
  gnn_weight_elimination_prun(p.crit, 0.15);
  gnn_pbundle_set_w_at(p.net->pb, 0, 0.7), gnn_pbundle_set_f_at(p.net->pb, 0, 1);
  int left = gnn_pbundle_get_n_free(p.net->pb);
  ck_assert(left > 2 && left < L - 2);

  double start = cost_of(p), cost = start;
  for (int step = 0; step < 40; step++) {
    gnn_trainer_train(trainer);
    for (size_t i = 0; i < L; i++)
      if (gnn_pbundle_get_f_at(p.net->pb, i)) ck_assert_double_eq(gnn_pbundle_get_w_at(p.net->pb, i), i ? 0 : 0.7);
    if (kind >= CONJUGATE) ck_assert_double_le(cost_of(p), cost);
    cost = cost_of(p);
  }
  ck_assert_double_lt(cost, start);
  ck_assert_int_eq(gnn_pbundle_get_n_free(p.net->pb), left);
  gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

START_TEST(nothing_moves_without_a_gradient) {
  struct problem p = {_i < TRAINERS ? gnn_weight_new(2, 2) : gnn_tanh_standard_new(2), gnn_mse_new(2), NULL};
  p.data = gnn_simple_set_new(gnn_constant_input_new(2, 0), gnn_constant_input_new(2, 0), NULL);
  gnn_trainer *trainer = trainer_for(_i % TRAINERS, p);
  for (int step = 0; step < 3; step++) ck_assert_double_eq(gnn_trainer_train(trainer), 0);
  ck_assert_int_eq(gnn_trainer_reset(trainer), 0);
  ck_assert(gsl_vector_isnull(p.net->ph->w));
  gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

START_TEST(a_reset_trainer_repeats_itself) {
  struct problem p = small_problem(11);
  gsl_vector *start = parameters_of(p.net);
  gnn_trainer *trainer = trainer_for(_i, p);
  gnn_trainer_batch_set_size(trainer, 4);
  double costs[8];
  for (int step = 0; step < 8; step++) costs[step] = gnn_trainer_train(trainer);
  gnn_node_param_set(p.net, start);
  gnn_trainer_reset(trainer);
  for (int step = 0; step < 8; step++) ck_assert_double_eq(gnn_trainer_train(trainer), costs[step]);
  gsl_vector_free(start), gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

static int searches, steepest;

static double watching_search(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                              double tol) {
  gnn_line_pats(line, 0, gnnLineDE, s, n);
  gsl_vector_scale(line->grad->mdw, -1);
  steepest |= gsl_vector_equal(line->grad->mdw, line->d) << searches++;
  return gnn_line_search_golden(line, s, n, ax, bx, cx, xmin, tol);
}

START_TEST(directions_restart_on_schedule_and_after_outside_changes) {
  int (*const set_restart[])(gnn_trainer *, size_t) = {gnn_conjugate_gradient_set_restart, gnn_bfgs_set_restart,
                                                       gnn_lmbfgs_set_restart};
  int (*const set_search[])(gnn_trainer *, gnn_line_search_type) = {
      gnn_conjugate_gradient_set_line_search, gnn_bfgs_set_line_search, gnn_lmbfgs_set_line_search};
  struct problem p = small_problem(30);
  gnn_trainer *trainer = trainer_for(CONJUGATE + _i, p);
  set_restart[_i](trainer, 6), set_search[_i](trainer, watching_search);
  for (int step = 0; step < 8; step++) {
    if (step == 2) shaken(p.net, 1e-3);
    if (step == 4) gnn_pbundle_set_f_at(p.net->pb, 5, 1);
    gnn_trainer_train(trainer);
  }
  ck_assert_int_eq(steepest, 0x55);
  assert_invalid(set_restart[_i](trainer, 0));
  assert_invalid(set_search[_i](trainer, NULL));
  gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

/* The searching trainers fail in the middle of their search. */
START_TEST(a_failed_step_changes_nothing) {
  struct problem p = small_problem(10);
  p.data = own_set(p.data);
  struct own_set *set = (struct own_set *)p.data;
  gnn_trainer *trainer = trainer_for(_i, p);
  gnn_trainer_batch_set_size(trainer, 4);
  gnn_trainer_train(trainer);
  gnn_trainer before = *trainer;
  gsl_vector *w = parameters_of(p.net);
  set->status = GSL_EOF, set->grace = set->gets + (_i >= CONJUGATE ? 10 : 2);
  ck_assert_double_nan(gnn_trainer_train(trainer));
  gsl_vector *after = parameters_of(p.net);
  ck_assert(gsl_vector_equal(w, after) && trainer->s == 4 && trainer->sume == before.sume &&
            trainer->sump == before.sump);
  set->status = 0;
  ck_assert_double_finite(gnn_trainer_train(trainer));
  gsl_vector_free(w), gsl_vector_free(after), gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

START_TEST(a_cost_that_is_not_finite_moves_nothing) {
  struct problem p = small_problem(10);
  gnn_trainer *trainer = trainer_for(_i / 2, p);
  gnn_trainer_train(trainer);
  double *target = gnn_input_get(gnn_simple_set_get_outputs(p.data), 3)->data, good = *target;
  gnn_input_get(gnn_simple_set_get_weights(p.data), 3)->data[0] = 1;
  gsl_vector *w = parameters_of(p.net);
  *target = _i % 2 ? NAN : INFINITY;
  ck_assert(!isfinite(gnn_trainer_train(trainer)));
  gsl_vector *after = parameters_of(p.net);
  ck_assert(gsl_vector_equal(w, after));
  *target = good;
  for (int i = 0; i < 2; i++) ck_assert_double_finite(gnn_trainer_train(trainer));
  gsl_vector_free(w), gsl_vector_free(after), gnn_trainer_destroy(trainer);
  problem_free(p);
}
END_TEST

START_TEST(bad_settings_are_refused) {
  struct problem p = small_problem(5), mismatched = {p.net, gnn_mse_new(3), p.data};
  for (int kind = 0; kind < TRAINERS; kind++) assert_refused(trainer_for(kind, mismatched), NULL);
  assert_refused(gnn_gradient_descent_new(p.net, p.crit, p.data, -1), NULL);
  assert_refused(gnn_momentum_new(p.net, p.crit, p.data, 0.1, 1.5), NULL);
  assert_refused(gnn_rprop_new(p.net, p.crit, p.data, 0.1, NAN), NULL);
  gnn_trainer *rprop = trainer_for(RPROP, p), *bfgs = trainer_for(BFGS, p);
  assert_invalid(gnn_rprop_set_nup(rprop, 1));
  assert_invalid(gnn_rprop_set_num(rprop, 1));
  assert_invalid(gnn_rprop_set_deltamin(rprop, 0));
  assert_invalid(gnn_bfgs_set_tol(bfgs, INFINITY));
  assert_invalid(gnn_bfgs_set_step(rprop, 1));
  assert_invalid(gnn_lmbfgs_set_step(bfgs, 1));
  assert_refused(gnn_momentum_get_mu(rprop), 0);
  assert_refused(gnn_conjugate_gradient_polak_ribiere(bfgs), 0);
  assert_reports(GSL_EINVAL, ck_assert_double_nan(gnn_trainer_train(NULL)));
  ck_assert(gnn_rprop_get_nup(rprop) == 1.2 && gnn_rprop_get_num(rprop) == 0.5 &&
            gnn_rprop_get_deltamin(rprop) == 1e-6);
  ck_assert(gnn_bfgs_get_tol(bfgs) == 1e-4 && gnn_bfgs_get_step(bfgs) == 0.1 && gnn_bfgs_get_restart(bfgs) == 100);
  ck_assert(gnn_bfgs_get_alpha(bfgs) == gnn_line_search_brent);
  ck_assert_str_eq(gnn_trainer_get_type(bfgs), "gnn_bfgs");
  gnn_trainer_destroy(rprop), gnn_trainer_destroy(bfgs), gnn_trainer_destroy(NULL),
      gnn_criterion_destroy(mismatched.crit);
  problem_free(p);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, epochs_count_each_minibatch_once);
  tcase_add_loop_test(tests, steps_without_a_search_follow_their_formulas, DESCENT, CONJUGATE);
  tcase_add_loop_test(tests, searching_trainers_finish_a_quadratic, CONJUGATE, TRAINERS + 2);
  tcase_add_loop_test(tests, pruned_weights_stay_zero, 0, 4 * TRAINERS);
  tcase_add_loop_test(tests, nothing_moves_without_a_gradient, 0, 2 * TRAINERS);
  tcase_add_loop_test(tests, a_reset_trainer_repeats_itself, 0, TRAINERS);
  tcase_add_loop_test(tests, directions_restart_on_schedule_and_after_outside_changes, 0, 3);
  tcase_add_loop_test(tests, a_failed_step_changes_nothing, 0, TRAINERS);
  tcase_add_loop_test(tests, a_cost_that_is_not_finite_moves_nothing, 0, 2 * TRAINERS);
  tcase_add_test(tests, bad_settings_are_refused);
}
