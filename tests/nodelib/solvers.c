/* The least-squares solvers and net builders, on problems large enough to be cut into tiles and chunks. */
#include "tests/support/suite.h"

#include <math.h>
#include <nodelib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUTS = 3, OUTPUTS = 3, WIDTH = INPUTS + OUTPUTS, ROWS = 9001, MAX_WEIGHTS = 1000 };
static double rows[ROWS][WIDTH];

static DATASET *first_rows(unsigned count) {
  return dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], INPUTS, OUTPUTS, count));
}

static DATASET *noisy_set(unsigned count) {
  fill_noise(&rows[0][0], (size_t)ROWS * WIDTH, 1);
  return first_rows(count);
}

static void free_set(DATASET *set) { dsm_destroy_matrix(dataset_destroy(set)); }

/* Link 0 is the only one into the hidden layer. */
static NN *make_net(char *const *links) {
  NN *nn = nn_create("%d (30 4) (1 2)", INPUTS);
  nn_link(nn, "0 -l-> 1");
  for (; *links; links++) ck_assert_ptr_nonnull(nn_link(nn, "%s", *links));
  nn_set_actfunc(nn, 2, 0, "linear");
  nn_set_actfunc(nn, 2, 1, "none");
  ck_assert_uint_le(nn->numweights, MAX_WEIGHTS);
  for (unsigned k = 0; k < nn->numweights; k++) *nn->weights[k] = 2 * noise();
  nn_lock_link(nn, 0);
  return nn;
}

static double steepest_slope(NN *nn, DATASET *set) {
  double steepest = 0;
  ck_assert_double_finite(nn_offline_grad(nn, set, NULL));
  for (unsigned k = 0; k < nn->numweights; k++) steepest = fmax(steepest, fabs(*nn->grads[k]));
  return steepest;
}

static char *const wirings[][5] = {
    {"1 -l-> 2", NULL},
    {"1 -l-> 2", "0 -q-> 2", "(1 1) -d-> 2", NULL},
    {"(1 0) -l-> (2 0)", "0 -d-> (2 1)", "0 -q-> 2", "(1 1) -q-> (2 1)", NULL},
};

START_TEST(the_gradient_vanishes_at_the_solution) {
  DATASET *set = noisy_set(ROWS);
  NN *nn = make_net(wirings[_i % 3]);
  for (unsigned p = 0; p < ROWS && _i >= 3; p += 1 + noise_below(9)) rows[p][noise_below(WIDTH)] = NAN;
  ck_assert_double_gt(steepest_slope(nn, set), 0.1);
  ck_assert_int_eq(nn_solve_all(nn, set), 0);
  ck_assert_double_lt(steepest_slope(nn, set), 1e-12);
  nn_destroy(nn);
  free_set(set);
}
END_TEST

/* One answer comes from the weights, at any scale, and the other from repeating the rows. */
START_TEST(a_weight_counts_as_repetition) {
  enum { DISTINCT = ROWS / 3 };
  static const double scales[] = {1, 1e-305, 1e305};
  static double weights[DISTINCT];
  double weighted[MAX_WEIGHTS], repeated[MAX_WEIGHTS];
  DATASET *set = noisy_set(DISTINCT);
  DATASET *repeats = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[DISTINCT], INPUTS, OUTPUTS, DISTINCT));
  NN *nn = make_net(wirings[1]);
  for (unsigned p = 0, next = DISTINCT; p < DISTINCT; p++) {
    weights[p] = p % 3 * scales[_i];
    for (unsigned copy = 0; copy < p % 3; copy++) memcpy(rows[next++], rows[p], sizeof rows[p]);
  }
  ck_assert_int_eq(nn_weighted_solve_all(nn, set, 99, weights), 0);
  nn_get_weights(nn, weighted);
  ck_assert_int_eq(nn_solve_all(nn, repeats), 0);
  nn_get_weights(nn, repeated);
  ck_assert_double_lt(relative_error(weighted, repeated, nn->numweights), 1e-10);
  nn_destroy(nn);
  free_set(repeats);
  free_set(set);
}
END_TEST

/* Each count of threads needs a process of its own. */
START_TEST(any_number_of_threads_gives_the_same_bits) {
  static const char *const counts[] = {"1", "2", "5"};
  double(*results)[MAX_WEIGHTS] =
      mmap(NULL, 3 * sizeof *results, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  DATASET *set = noisy_set(ROWS);
  NN *nn = make_net(wirings[2]);
  ck_assert(results != MAP_FAILED);
  for (unsigned p = 0; p < ROWS; p += 1 + noise_below(9)) rows[p][noise_below(WIDTH)] = NAN;
  for (int i = 0; i < 3; i++) {
    int status = fork();
    if (status == 0) {
      setenv("NODAL_NUM_THREADS", counts[i], 1);
      status = nn_solve_all(nn, set);
      nn_get_weights(nn, results[i]);
      _exit(status);
    }
    ck_assert(waitpid(status, &status, 0) > 0 && status == 0);
    ck_assert_mem_eq(results[i], results[0], sizeof *results);
  }
  nn_destroy(nn);
  free_set(set);
}
END_TEST

static void (*linear_forward)(NN *, NN_LINK *, NN_LAYER *);
static void own_forward(NN *nn, NN_LINK *link, NN_LAYER *layer) { linear_forward(nn, link, layer); }
static double own_tanh(double x) { return tanh(x); }
static double own_slope(double x, double y) { return (void)x, 1 - y * y; }

START_TEST(a_programs_own_functions_give_the_same_fit) {
  char *const own_link[] = {"1 -l-> 2", "0 -z-> 2", NULL}, *const built_in[] = {"1 -l-> 2", "0 -l-> 2", NULL};
  const NN_NETFUNC *linear = nn_find_netfunc("l");
  double expected[MAX_WEIGHTS], found[MAX_WEIGHTS];
  DATASET *set = noisy_set(3000);
  linear_forward = linear->forward;
  nn_register_netfunc("z", own_forward, linear->backward, NULL, NULL, linear->sanity);
  nn_register_actfunc("own", own_tanh, own_slope, NULL);

  for (int own = 0; own < 2; own++) {
    seed_noise(1);
    NN *nn = make_net(own && _i ? own_link : built_in);
    if (own) nn_set_actfunc(nn, 1, 0, "own");
    ck_assert_int_eq(nn_solve(nn, set, 1), 0);
    nn_get_weights(nn, own ? found : expected);
    if (own) ck_assert_double_lt(relative_error(found, expected, nn->numweights), 1e-10);
    nn_destroy(nn);
  }
  free_set(set);
}
END_TEST

START_TEST(the_old_weights_do_not_matter) {
  DATASET *set = noisy_set(500);
  NN *nn = make_net(wirings[2]);
  double first[MAX_WEIGHTS], second[MAX_WEIGHTS];
  ck_assert_int_eq(nn_solve_all(nn, set), 0);
  nn_get_weights(nn, first);
  for (unsigned k = 0; k < nn->numweights; k++) *nn->weights[k] = NAN;
  ck_assert_int_eq(nn_solve_all(nn, set), 0);
  nn_get_weights(nn, second);
  ck_assert_double_eq(relative_error(second, first, nn->numweights), 0);
  nn_destroy(nn);
  free_set(set);
}
END_TEST

START_TEST(loops_in_the_net_are_survived) {
  static char *const loops[][3] = {
      {"1 -l-> 2", "1 -s-> 1"}, {"2 -l-> 2", "1 -l-> 2"}, {"(2 0) -l-> (2 1)", "2 -l-> 1"}};
  DATASET *set = noisy_set(300);
  NN *nn = make_net(loops[_i]);
  ck_assert_int_eq(nn_solve(nn, set, 1), 0);
  ck_assert_int_eq(nn_solve_all(nn, set), 0);
  nn_destroy(nn);
  free_set(set);
}
END_TEST

START_TEST(a_set_with_no_usable_pattern_changes_no_weight) {
  DATASET *set = noisy_set(2);
  NN *nn = make_net(wirings[0]);
  double before[MAX_WEIGHTS], after[MAX_WEIGHTS], weights[] = {1, 0};
  ulog_threshold = ULOG_FATAL;
  nn_get_weights(nn, before);
  rows[0][1] = INFINITY;
  ck_assert_int_eq(nn_weighted_solve(nn, set, 1, weights), 1);
  ck_assert_int_eq(nn_solve(nn, NULL, 1), 1);
  ck_assert_int_eq(nn_solve(NULL, set, 1), 1);
  nn_get_weights(nn, after);
  ck_assert_double_eq(relative_error(after, before, nn->numweights), 0);
  nn_destroy(nn);
  free_set(set);
}
END_TEST

START_TEST(built_nets_are_fitted_and_skip_bad_patterns) {
  DATASET *set = noisy_set(2000);
  for (unsigned p = 0; p < 2000; p += 7) rows[p][p % INPUTS] = NAN;
  nn_rbf_basis_normalized = _i % 3 == 1;
  nn_rbf_centers_random = nn_smlp_centers_random = _i / 3 == 1;
  nn_kmeans_online = _i / 3 == 2;
  NN *nn = (_i % 3 == 2 ? nn_create_smlp : nn_create_rbf)(25, 0, set);
  ck_assert_ptr_nonnull(nn);
  nn_lock_link(nn, 0);
  ck_assert_double_lt(steepest_slope(nn, set), 1e-12);
  nn_destroy(nn);
  free_set(set);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_gradient_vanishes_at_the_solution, 0, 6);
  tcase_add_loop_test(tests, a_weight_counts_as_repetition, 0, 3);
  tcase_add_test(tests, any_number_of_threads_gives_the_same_bits);
  tcase_add_loop_test(tests, a_programs_own_functions_give_the_same_fit, 0, 2);
  tcase_add_test(tests, the_old_weights_do_not_matter);
  tcase_add_loop_test(tests, loops_in_the_net_are_survived, 0, 3);
  tcase_add_test(tests, a_set_with_no_usable_pattern_changes_no_weight);
  tcase_add_loop_test(tests, built_nets_are_fitted_and_skip_bad_patterns, 0, 9);
}
