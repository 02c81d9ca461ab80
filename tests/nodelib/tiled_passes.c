/* Perceptrons of awkward sizes against a plain loop that shares nothing with the library. */
#include "tests/support/suite.h"

#include <math.h>
#include <nodelib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct shape {
  unsigned in, hidden, out, rows;
} shapes[] = {{1, 1, 1, 3},     {2, 3, 1, 31},     {12, 8, 1, 209},    {7, 17, 3, 97},  {9, 33, 10, 1001},
              {8, 16, 1, 9973}, {65, 49, 5, 2311}, {301, 127, 9, 641}, {3, 5, 2, 70001}};
enum { SHAPES = sizeof shapes / sizeof *shapes };

struct problem {
  struct shape shape;
  double *table;
  DATASET *set;
  NN *nn;
};

/* With a few missing inputs and targets. */
static struct problem make_problem(struct shape shape) {
  size_t cells = (size_t)shape.rows * (shape.in + shape.out);
  struct problem p = {shape, xcalloc(cells, sizeof(double)), NULL,
                      nn_create("%u %u %u", shape.in, shape.hidden, shape.out)};
  fill_noise(p.table, cells, 1);
  for (unsigned i = 0; i < shape.rows / 30; i++) p.table[noise_below(cells)] = NAN;
  p.set = dataset_create(&dsm_matrix_method, dsm_c_matrix(p.table, shape.in, shape.out, shape.rows));
  nn_link(p.nn, "0 -l-> 1"), nn_link(p.nn, "1 -l-> 2"), nn_set_actfunc(p.nn, 2, 0, "linear");
  for (unsigned k = 0; k < p.nn->numweights; k++) *p.nn->weights[k] = noise() / sqrt(shape.in);
  return p;
}

static void free_problem(struct problem *p) {
  xfree(dsm_destroy_matrix(dataset_destroy(p->set)));
  nn_destroy(p->nn);
}

static double plain_gradient(const struct problem *p, double *gradient) {
  const unsigned in = p->shape.in, hidden = p->shape.hidden, out = p->shape.out;
  const NN_LINK *lower = p->nn->links[0], *upper = p->nn->links[1];
  double *du = gradient, *da = du + in * hidden, *dv = da + hidden, *db = dv + hidden * out, error = 0, pairs = 0;
  for (unsigned row = 0; row < p->shape.rows; row++) {
    const double *x = p->table + (size_t)row * (in + out), *t = x + in;
    double h[128] = {0}, dh[128] = {0};
    for (unsigned j = 0; j < hidden; j++) {
      for (unsigned i = 0; i < in; i++) h[j] += lower->u[j][i] * x[i];
      h[j] = tanh(h[j] + lower->a[j]);
    }
    if (isnan(h[0])) continue;
    for (unsigned k = 0; k < out; k++) {
      double miss = upper->a[k] - t[k];
      if (isnan(miss)) continue;
      for (unsigned j = 0; j < hidden; j++) miss += upper->u[k][j] * h[j];
      for (unsigned j = 0; j < hidden; j++) dv[k * hidden + j] += miss * h[j], dh[j] += miss * upper->u[k][j];
      db[k] += miss, error += miss * miss / 2, pairs++;
    }
    for (unsigned j = 0; j < hidden; j++) {
      da[j] += dh[j] *= 1 - h[j] * h[j];
      for (unsigned i = 0; i < in; i++) du[j * in + i] += dh[j] * x[i];
    }
  }
  for (unsigned k = 0; k < p->nn->numweights; k++) gradient[k] /= pairs;
  return error / pairs;
}

START_TEST(error_and_gradient_match_a_plain_loop) {
  struct problem p = make_problem(shapes[_i]);
  double *expected = xcalloc(p.nn->numweights, sizeof(double)), *actual = xcalloc(p.nn->numweights, sizeof(double));
  double error = plain_gradient(&p, expected);
  ck_assert_double_eq_tol(nn_offline_test(p.nn, p.set, NULL), error, 1e-12);
  ck_assert_double_eq_tol(nn_offline_grad(p.nn, p.set, NULL), error, 1e-12);
  nn_get_grads(p.nn, actual);
  ck_assert_double_lt(relative_error(actual, expected, p.nn->numweights), 1e-12);
  xfree(expected), xfree(actual), free_problem(&p);
}
END_TEST

/* The thread count is fixed at first use, so each gets a process of its own. */
static void train_and_save(struct shape shape, const char *threads) {
  int status = 1;
  pid_t child = fork();
  if (child == 0) {
    setenv("NODAL_NUM_THREADS", threads, 1);
    struct problem p = make_problem(shape);
    p.nn->info.train_set = p.set;
    p.nn->info.opt.engine = p.nn->numweights < 500 ? opt_levenberg_marquardt : opt_conjgrad_pr;
    p.nn->info.opt.max_epochs = 2;
    _exit(nn_train(p.nn) || nn_write_binary(p.nn, threads));
  }
  ck_assert(waitpid(child, &status, 0) == child && status == 0);
}

START_TEST(results_are_the_same_bits_for_any_number_of_threads) {
  static const char *const counts[] = {"1", "2", "5"};
  NN *nets[3];
  for (int i = 0; i < 3; i++) train_and_save(shapes[_i], counts[i]), nets[i] = nn_read(counts[i]);
  for (unsigned k = 0; k < nets[0]->numweights; k++)
    ck_assert(*nets[0]->weights[k] == *nets[1]->weights[k] && *nets[0]->weights[k] == *nets[2]->weights[k]);
  for (int i = 0; i < 3; i++) nn_destroy(nets[i]);
}
END_TEST

START_TEST(radial_gradients_hold_far_from_the_origin) {
  enum { ROWS = 40 };
  double table[2][ROWS][3], gradients[2][16];
  for (int far = 0; far < 2; far++) {
    NN *nn = nn_create("2 3 1");
    NN_LINK *radial = nn_link(nn, "0 -e-> 1");
    DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(table[far][0], 2, 1, ROWS));
    nn_link(nn, "1 -l-> 2"), nn_set_actfunc(nn, 1, 0, "exp(-x)");
    seed_noise(1);
    /* Multiples of 2^-10, so that the shift is exact. */
    for (unsigned k = 0; k < nn->numweights; k++) *nn->weights[k] = round(1024 * noise()) / 1024;
    for (int i = 0; i < 3; i++) radial->a[i] = 1, radial->u[i][0] += far * 1e11;
    for (int i = 0; i < ROWS; i++)
      for (int j = 0; j < 3; j++) table[far][i][j] = round(1024 * noise()) / 1024 + (j == 0) * far * 1e11;
    nn_offline_grad(nn, set, NULL), nn_get_grads(nn, gradients[far]);
    dsm_destroy_matrix(dataset_destroy(set)), nn_destroy(nn);
  }
  ck_assert_double_lt(relative_error(gradients[1], gradients[0], 13), 1e-14);
}
END_TEST

static int idle_hook(NN *nn) { return nn == NULL; }

/* Each centre in turn strays, and then the first pattern. A hook makes the patterns run one by one. */
START_TEST(one_stray_point_leaves_the_other_radial_gradients_exact) {
  enum { ROWS = 40, WEIGHTS = 13 };
  double table[ROWS * 3], tiled[WEIGHTS], one_by_one[WEIGHTS];
  NN *nn = nn_create("2 3 1");
  NN_LINK *radial = nn_link(nn, "0 -e-> 1");
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(table, 2, 1, ROWS));
  nn_link(nn, "1 -l-> 2"), nn_set_actfunc(nn, 1, 0, "exp(-x)");
  fill_noise(table, sizeof table / sizeof *table, 1);
  for (int k = 0; k < WEIGHTS; k++) *nn->weights[k] = noise();
  for (int i = 0; i < 3; i++) radial->a[i] = 1;
  *(_i < 3 ? radial->u[_i] : table) = 1e15;
  nn_offline_grad(nn, set, NULL), nn_get_grads(nn, tiled);
  nn_offline_grad(nn, set, idle_hook), nn_get_grads(nn, one_by_one);
  ck_assert_double_lt(relative_error(tiled, one_by_one, WEIGHTS), 1e-14);
  dsm_destroy_matrix(dataset_destroy(set)), nn_destroy(nn);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, error_and_gradient_match_a_plain_loop, 0, SHAPES);
  tcase_add_loop_test(tests, results_are_the_same_bits_for_any_number_of_threads, 4, SHAPES);
  tcase_add_test(tests, radial_gradients_hold_far_from_the_origin);
  tcase_add_loop_test(tests, one_stray_point_leaves_the_other_radial_gradients_exact, 0, 4);
}
