/* Programs' net functions: made of the built-in records, and written by hand for recurrent nets and second order. */
#include "tests/support/suite.h"

#include <nodelib.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { MAX_WEIGHTS = 128, PATTERNS = 20, INPUTS = 2, OUTPUTS = 2 };
static const double STEP = 1e-5;

static double input[INPUTS] = {0.4, -0.7}, target[OUTPUTS] = {0.3, -0.2};

/* Logistic units keep the sum that a norm link divides by away from 0. */
static NN *net_around(const char *format, char letter) {
  NN *nn = nn_create("%d (2 2) (2 2) %d", INPUTS, OUTPUTS);
  nn_set_actfunc(nn, 1, 0, "logistic");
  ck_assert(nn_link(nn, format, letter) && nn_link(nn, "0 -l-> 1"));
  ck_assert(nn_link(nn, "1 -l-> 2") && nn_link(nn, "2 -l-> 3"));
  seed_noise(1);
  for (unsigned k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.5 * noise();
  for (unsigned i = 0; nn->links[0]->a && i < nn->links[0]->numout; i++) nn->links[0]->a[i] += 1;
  return nn;
}

static double error_and_gradient(NN *nn, double *gradient) {
  double slope[OUTPUTS], error = 0;
  nn_forward(nn, input);
  for (int i = 0; i < OUTPUTS; i++) slope[i] = nn->y[i] - target[i], error += slope[i] * slope[i] / 2;
  nn_backward(nn, slope);
  nn_get_grads(nn, gradient);
  return error;
}

/* Delayed values are constants, so every pass of a difference starts from the same ones. */
static void set_state(NN *nn) {
  seed_noise(2);
  for (unsigned i = 0; i < nn->numlayers; i++) fill_noise(nn->layers[i].y, nn->layers[i].sz, 1);
}

static void check_derivatives_by_differences(NN *nn) {
  const unsigned n = nn->numweights;
  double exact[MAX_WEIGHTS], numeric[MAX_WEIGHTS], above[MAX_WEIGHTS], below[MAX_WEIGHTS];
  double **H = allocate_array(2, sizeof(double), n, n);
  ck_assert_uint_le(n, MAX_WEIGHTS);
  set_state(nn), error_and_gradient(nn, exact);
  set_state(nn);
  ck_assert_int_eq(nn_hessian(nn, input, target, H), 0);

  for (unsigned k = 0; k < n; k++) {
    double kept = *nn->weights[k], unit[MAX_WEIGHTS] = {0};
    *nn->weights[k] = kept + STEP, set_state(nn), numeric[k] = error_and_gradient(nn, above);
    *nn->weights[k] = kept - STEP, set_state(nn), numeric[k] -= error_and_gradient(nn, below);
    *nn->weights[k] = kept, numeric[k] /= 2 * STEP;
    for (unsigned j = 0; j < n; j++) above[j] = (above[j] - below[j]) / (2 * STEP);
    ck_assert_double_lt(relative_error(H[k], above, n), 1e-8);
    unit[k] = 1, set_state(nn), nn_Hv(nn, input, target, unit);
    ck_assert_double_lt(relative_error(nn->Rgrads, above, n), 1e-8);
  }
  ck_assert_double_lt(relative_error(exact, numeric, n), 1e-8);
  deallocate_array(H);
}

static NN_NETFUNC borrowed;

/* Asks for all six arrays, so those that the borrowed functions use are no longer neighbours. */
static int with_every_array(NN *nn, NN_LAYERLIST *from, NN_LAYERLIST *to, unsigned *in, unsigned *out, unsigned *aux) {
  if (borrowed.sanity(nn, from, to, in, out, aux) < 0) return -1;
  *aux = 3;
  return NN_WMATRIX | NN_WVECTOR_1 | NN_WVECTOR_2 | NN_WUSER | NN_WSCALAR_1 | NN_WSCALAR_2;
}

static void copy_values(double *to, const double *from, size_t count) { memcpy(to, from, count * sizeof *to); }

/* Gives a net of built-in links the weights that it has in common with `from`. */
static void copy_weights(NN *to, const NN *from) {
  for (unsigned i = 0; i < to->numlinks; i++) {
    const NN_LINK *link = to->links[i], *other = from->links[i];
    const size_t size = (size_t)link->numout * link->numin;
    if (link->A) copy_values(link->A[0][0], other->A[0][0], size * link->numin);
    if (link->u) copy_values(link->u[0], other->u[0], size);
    if (link->v) copy_values(link->v[0], other->v[0], size);
    if (link->a) copy_values(link->a, other->a, link->numout);
  }
}

#define PLAIN "(1 0) -%c-> (2 1)"

static const struct {
  char letter;
  const char *format;
} loans[] = {
    {'l', PLAIN},
    {'d', PLAIN},
    {'q', PLAIN},
    {'e', PLAIN},
    {'s', PLAIN},
    {'c', PLAIN},
    {'k', PLAIN},
    {'u', PLAIN},
    {'n', PLAIN},
    {'p', "(1 0) (1 1) -%c-> (2 1)"},
    {'p', "(1 0) (1 0) -%c-> (2 1)"},
    {'a', "(1 0) (1 1) -%c-> 2"},
    {'a', "1 -%c-> (2 0) 3"},
};

START_TEST(built_in_records_serve_a_link_with_other_arrays) {
  borrowed = *nn_find_netfunc((char[]){loans[_i].letter, 0});
  nn_register_netfunc("z", borrowed.forward, borrowed.backward, borrowed.Rforward, borrowed.Rbackward,
                      with_every_array);
  NN *nn = net_around(loans[_i].format, 'z'), *twin = net_around(loans[_i].format, loans[_i].letter);
  double gradient[MAX_WEIGHTS];
  copy_weights(twin, nn);
  error_and_gradient(nn, gradient), error_and_gradient(twin, gradient);
  ck_assert_double_lt(relative_error(nn->y, twin->y, OUTPUTS), 1e-14);
  ck_assert_double_lt(relative_error(nn->layers[1].dy, twin->layers[1].dy, 4), 1e-14);

  if (loans[_i].letter == 'k') nn_lock_link(nn, 1); /* k hides from the gradient what lies behind it */
  check_derivatives_by_differences(nn);
  nn_lock_link(nn, 0);
  check_derivatives_by_differences(nn);
  nn_destroy(nn), nn_destroy(twin);
}
END_TEST

/* A linear link between any number of ends, as a program would write it. */
#define FOR_EACH_WEIGHT(list)                                                                                          \
  for (NN_LAYERLIST *end = (list); end; end = end->cdr)                                                                \
    for (unsigned i = 0; i < link->numout; i++)                                                                        \
      for (unsigned j = 0; j < link->numin; j++)

static void own_forward(NN *nn, NN_LINK *link, NN_LAYER *to) {
  (void)nn;
  FOR_EACH_WEIGHT(link->source) to->x[i] += link->u[i][j] * end->layer->y[j] + (j == 0) * link->a[i];
}

static void own_backward(NN *nn, NN_LINK *link, NN_LAYER *from) {
  (void)nn;
  FOR_EACH_WEIGHT(link->dest) {
    const double dx = end->layer->dx[i];
    from->dy[j] += link->u[i][j] * dx, link->du[i][j] += dx * from->y[j], link->da[i] += (j == 0) * dx;
  }
}

static void own_Rforward(NN *nn, NN_LINK *link, NN_LAYER *to) {
  (void)nn;
  FOR_EACH_WEIGHT(link->source) {
    to->Rx[i] += link->Ru[i][j] * end->layer->y[j] + link->u[i][j] * end->layer->Ry[j] + (j == 0) * link->Ra[i];
  }
}

static void own_Rbackward(NN *nn, NN_LINK *link, NN_LAYER *from) {
  (void)nn;
  FOR_EACH_WEIGHT(link->dest) {
    const double dx = end->layer->dx[i], Rdx = end->layer->Rdx[i];
    from->Rdy[j] += link->Ru[i][j] * dx + link->u[i][j] * Rdx;
    link->Rdu[i][j] += Rdx * from->y[j] + dx * from->Ry[j], link->Rda[i] += (j == 0) * Rdx;
  }
}

static int own_sanity(NN *nn, NN_LAYERLIST *from, NN_LAYERLIST *to, unsigned *in, unsigned *out, unsigned *aux) {
  (void)nn;
  *in = from->layer->sz, *out = to->layer->sz, *aux = 0;
  return NN_WVECTOR | NN_WSCALAR;
}

static const struct {
  char twin;
  const char *format;
} wirings[] = {
    {'l', "0 -%c-> 2"},             /* current */
    {'l', "(1 0) -%c-> (1 1)"},     /* lateral and current */
    {'l', "2 -%c-> 1"},             /* delayed */
    {'l', "1 -%c-> 1"},             /* its own past */
    {'l', "3 -%c-> 0"},             /* into the input */
    {'l', "1 -%c-> (1 1)"},         /* half delayed */
    {'a', "(1 0) 3 -%c-> 2"},       /* one source of each kind */
    {'a', "2 -%c-> (1 1) (2 0)"},   /* delayed for both destinations */
    {'a', "(1 0) -%c-> 3 (1 1) 3"}, /* current for all */
};

static NN *net_with_own_link(int wiring) {
  nn_register_netfunc("own", own_forward, own_backward, own_Rforward, own_Rbackward, own_sanity);
  return net_around(wirings[wiring].format, 'o');
}

START_TEST(a_link_of_the_program_has_exact_derivatives) {
  NN *nn = net_with_own_link(_i);
  check_derivatives_by_differences(nn);
  nn_lock_link(nn, 0);
  check_derivatives_by_differences(nn);
  nn_destroy(nn);
}
END_TEST

static int do_nothing(NN *nn) { return (void)nn, 0; }

START_TEST(a_link_of_the_program_learns_like_the_built_in_one) {
  NN *nets[] = {net_with_own_link(_i), net_around(wirings[_i].format, wirings[_i].twin)};
  const unsigned n = nets[0]->numweights;
  double rows[PATTERNS * (INPUTS + OUTPUTS)], gradient[2][MAX_WEIGHTS], hooked[2][MAX_WEIGHTS], trained[2][MAX_WEIGHTS];
  double ***H = allocate_array(3, sizeof(double), 2, n, n);
  fill_noise(rows, COUNT(rows), 0.8);
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows, INPUTS, OUTPUTS, PATTERNS));

  for (int side = 0; side < 2; side++) {
    NN *nn = nets[side];
    const double before = nn_offline_grad(nn, set, NULL);
    nn_get_grads(nn, gradient[side]);
    nn_offline_grad(nn, set, do_nothing), nn_get_grads(nn, hooked[side]);
    ck_assert_int_eq(nn_offline_hessian(nn, set, H[side]), 0);
    nn->info.train_set = set, nn->info.opt.engine = opt_levenberg_marquardt;
    nn->info.opt.max_epochs = 1; /* later steps may start from saturated units, which magnify rounding */
    ck_assert_int_eq(nn_train(nn), 0);
    ck_assert_double_lt(nn->info.opt.error, before);
    nn_get_weights(nn, trained[side]);
  }
  ck_assert_double_lt(relative_error(gradient[0], gradient[1], n), 1e-13);
  ck_assert_double_lt(relative_error(hooked[0], hooked[1], n), 1e-13);
  ck_assert_double_lt(relative_error(H[0][0], H[1][0], (size_t)n * n), 1e-13);
  ck_assert_double_lt(relative_error(trained[0], trained[1], n), 1e-11);
  deallocate_array(H), dsm_destroy_matrix(dataset_destroy(set)), nn_destroy(nets[0]), nn_destroy(nets[1]);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, built_in_records_serve_a_link_with_other_arrays, 0, COUNT(loans));
  tcase_add_loop_test(tests, a_link_of_the_program_has_exact_derivatives, 0, COUNT(wirings));
  tcase_add_loop_test(tests, a_link_of_the_program_learns_like_the_built_in_one, 0, COUNT(wirings));
}
