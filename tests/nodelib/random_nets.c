/* Seeded random nets of every link type, with slabs, locks and skip links, judged by independent routes. */
#include "tests/support/suite.h"

#include <math.h>
#include <nodelib.h>
#include <string.h>

enum { NETS = 150, MAX_WEIGHTS = 2048, MAX_NODES = 16, LAYERS = 4 };
static const double STEP = 1e-5;

struct place {
  unsigned layer, size;
  char text[16];
};

static struct place random_place(NN *nn, unsigned layer) {
  struct place place = {layer, nn->layers[layer].sz, ""};
  unsigned slab = noise_below(nn->layers[layer].numslabs + 1);
  if (slab == nn->layers[layer].numslabs)
    snprintf(place.text, sizeof place.text, "%u", layer);
  else
    snprintf(place.text, sizeof place.text, "(%u %u)", layer, slab), place.size = nn->layers[layer].slabs[slab].sz;
  return place;
}

/* Sizes are drawn from few values, so the links that need equal ends often get them. */
static void try_link(NN *nn, char letter, int recurrent) {
  unsigned to = 1 + noise_below(LAYERS - 1), sources = recurrent ? LAYERS : to;
  struct place from = random_place(nn, noise_below(sources)), other = random_place(nn, noise_below(sources));
  struct place into = random_place(nn, to), beside = random_place(nn, to);
  if (letter == 'n' && from.layer != 0) return; /* only the inputs are sure not to sum to 0 */
  if (letter == 'a' && noise() < 0)
    nn_link(nn, "%s -a-> %s %s", from.text, into.text, beside.text);
  else
    nn_link(nn, "%s %s -%c-> %s", from.text, strchr("ap", letter) ? other.text : "", letter, into.text);
}

static NN *random_net(unsigned seed, const char *letters, int recurrent) {
  static const char *const layers[] = {"2", "3", "(2 2)", "(3 2)", "(1 2 3)"};
  static const char *const functions[] = {"tanh", "logistic", "gauss", "sin", "cos", "linear", "tanh", "exp(-x)"};
  const char *shape[LAYERS];
  seed_noise(seed);
  ulog_threshold = ULOG_FATAL;
  for (int i = 0; i < LAYERS; i++) shape[i] = layers[noise_below(5)];
  NN *nn = nn_create("%s %s %s %s", shape[0], shape[1], shape[2], shape[3]);
  for (unsigned i = 1; i < LAYERS; i++) {
    nn_link(nn, "%u -l-> %u", i - 1, i);
    if (nn->layers[i].numslabs > 1 && noise() < 0) nn_link(nn, "(%u 0) -l-> (%u 1)", i, i);
    for (unsigned j = 0; j < nn->layers[i].numslabs; j++)
      nn_set_actfunc(nn, i, j, functions[noise_below(i == 1 ? 8 : 7)]);
  }
  for (const char *letter = letters; *letter; letter++)
    for (int tries = strchr("ldqe", *letter) ? 1 : 3; tries > 0; tries--) try_link(nn, *letter, recurrent);

  ck_assert_uint_le(nn->numweights, MAX_WEIGHTS);
  for (unsigned k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.3 * noise();
  for (unsigned i = 0; i < nn->numlinks; i++) {
    NN_LINK *link = nn->links[i];
    for (unsigned j = 0; link->nfunc->name[0] == 'e' && j < link->numout; j++) link->a[j] += 2;
    if (i != 1 && noise() < -0.5) nn_lock_link(nn, i);
  }
  return nn;
}

/* Without k, which cuts derivatives off on purpose. */
static NN *smooth_net(unsigned seed) { return random_net(seed, "ldqescunpa", 0); }

struct pattern {
  double input[MAX_NODES], target[MAX_NODES];
};

static struct pattern random_pattern(void) {
  struct pattern pattern;
  for (int i = 0; i < MAX_NODES; i++) pattern.input[i] = 0.6 + 0.4 * noise(), pattern.target[i] = noise();
  return pattern;
}

static double error_of(NN *nn, struct pattern *pattern, double *slope) {
  double sum = 0;
  nn_forward(nn, pattern->input);
  for (unsigned i = 0; i < nn->numout; i++) slope[i] = nn->y[i] - pattern->target[i], sum += slope[i] * slope[i] / 2;
  return sum;
}

static double gradient_of(NN *nn, struct pattern *pattern, double *gradient) {
  double slope[MAX_NODES], error = error_of(nn, pattern, slope);
  nn_backward(nn, slope);
  nn_get_grads(nn, gradient);
  return error;
}

static void move(NN *nn, const double *direction, double step) {
  for (unsigned k = 0; k < nn->numweights; k++) *nn->weights[k] += step * direction[k];
}

START_TEST(gradient_matches_differences) {
  NN *nn = smooth_net(_i);
  struct pattern pattern = random_pattern();
  double exact[MAX_WEIGHTS], numeric[MAX_WEIGHTS], slope[MAX_NODES];
  gradient_of(nn, &pattern, exact);
  for (unsigned k = 0; k < nn->numweights; k++) {
    double kept = *nn->weights[k];
    *nn->weights[k] = kept + STEP, numeric[k] = error_of(nn, &pattern, slope);
    *nn->weights[k] = kept - STEP, numeric[k] = (numeric[k] - error_of(nn, &pattern, slope)) / (2 * STEP);
    *nn->weights[k] = kept;
  }
  ck_assert_double_lt(relative_error(exact, numeric, nn->numweights), 1e-7);
  nn_destroy(nn);
}
END_TEST

START_TEST(hessian_product_matches_gradient_difference) {
  NN *nn = smooth_net(_i);
  struct pattern pattern = random_pattern();
  double direction[MAX_WEIGHTS], above[MAX_WEIGHTS], numeric[MAX_WEIGHTS], exact[MAX_WEIGHTS];
  fill_noise(direction, nn->numweights, 0.1);
  nn_Hv(nn, pattern.input, pattern.target, direction);
  nn_get_Rgrads(nn, exact);
  move(nn, direction, STEP), gradient_of(nn, &pattern, above);
  move(nn, direction, -2 * STEP), gradient_of(nn, &pattern, numeric);
  for (unsigned k = 0; k < nn->numweights; k++) numeric[k] = (above[k] - numeric[k]) / (2 * STEP);
  ck_assert_double_lt(relative_error(exact, numeric, nn->numweights), 1e-7);
  nn_destroy(nn);
}
END_TEST

START_TEST(jacobian_matches_differences) {
  NN *nn = smooth_net(_i);
  struct pattern pattern = random_pattern();
  double exact[MAX_NODES * MAX_NODES], numeric[MAX_NODES * MAX_NODES] = {0};
  nn_jacobian(nn, pattern.input, exact);
  for (unsigned j = 0; j < nn->numin; j++)
    for (int side = -1; side <= 1; side += 2) {
      struct pattern moved = pattern;
      moved.input[j] += side * STEP;
      nn_forward(nn, moved.input);
      for (unsigned i = 0; i < nn->numout; i++) numeric[i * nn->numin + j] += side * nn->y[i] / (2 * STEP);
    }
  ck_assert_double_lt(relative_error(exact, numeric, (size_t)nn->numin * nn->numout), 1e-7);
  nn_destroy(nn);
}
END_TEST

struct patterns {
  struct pattern *all;
  double **inputs, **targets;
  unsigned count;
  DATASET *set;
};

static struct patterns random_patterns(NN *nn, unsigned count) {
  struct patterns p = {xcalloc(count, sizeof *p.all), xcalloc(count, sizeof(double *)),
                       xcalloc(count, sizeof(double *)), count, NULL};
  for (unsigned i = 0; i < count; i++)
    p.all[i] = random_pattern(), p.inputs[i] = p.all[i].input, p.targets[i] = p.all[i].target;
  p.set = dataset_create(&dsm_dblptr_method, dsm_c_dblptrs(p.inputs, p.targets, nn->numin, nn->numout, count));
  return p;
}

static void free_patterns(struct patterns *p) {
  dsm_destroy_dblptr(dataset_destroy(p->set));
  xfree(p->all), xfree(p->inputs), xfree(p->targets);
}

START_TEST(whole_set_matches_one_pattern_at_a_time) {
  static const unsigned counts[] = {1, 3, 7, 33, 97, 209, 1543};
  NN *nn = random_net(_i, "ldqesckunpa", _i % 3 == 0), *twin = random_net(_i, "ldqesckunpa", _i % 3 == 0);
  struct patterns p = random_patterns(nn, counts[_i % 7]);
  double tiled[MAX_WEIGHTS], single[MAX_WEIGHTS], mean[MAX_WEIGHTS] = {0}, error = 0, pairs = p.count * nn->numout;
  for (unsigned i = 0; i < p.count; i++) {
    error += gradient_of(twin, &p.all[i], single) / pairs;
    for (unsigned k = 0; k < nn->numweights; k++) mean[k] += single[k] / pairs;
  }
  if (isfinite(error)) { /* feedback through squares may diverge */
    ck_assert_double_eq_tol(nn_offline_grad(nn, p.set, NULL), error, 1e-11 * (1 + error));
    nn_get_grads(nn, tiled);
    ck_assert_double_lt(relative_error(tiled, mean, nn->numweights), 1e-11);
    ck_assert_double_lt(relative_error(nn->layers[1].dx, twin->layers[1].dx, nn->layers[1].sz), 1e-11);
  }
  free_patterns(&p), nn_destroy(nn), nn_destroy(twin);
}
END_TEST

START_TEST(hessian_of_a_set_matches_products_by_pattern) {
  NN *nn = smooth_net(_i);
  struct patterns p = random_patterns(nn, _i % 2 ? 5 : 101);
  double **H = allocate_array(2, sizeof(double), nn->numweights, nn->numweights);
  double direction[MAX_WEIGHTS], product[MAX_WEIGHTS] = {0}, mean[MAX_WEIGHTS] = {0};
  fill_noise(direction, nn->numweights, 1);
  ck_assert_int_eq(nn_offline_hessian(nn, p.set, H), 0);
  for (unsigned i = 0; i < nn->numweights; i++)
    for (unsigned j = 0; j < nn->numweights; j++) product[i] += H[i][j] * direction[j];
  for (unsigned i = 0; i < p.count; i++) {
    nn_Hv(nn, p.inputs[i], p.targets[i], direction);
    for (unsigned k = 0; k < nn->numweights; k++) mean[k] += nn->Rgrads[k] / p.count;
  }
  ck_assert_double_lt(relative_error(product, mean, nn->numweights), 1e-11);
  deallocate_array(H), free_patterns(&p), nn_destroy(nn);
}
END_TEST

START_TEST(a_saved_net_loads_as_it_was) {
  NN *nn = random_net(_i, "ldqesckunpa", _i % 2);
  struct pattern pattern = random_pattern();
  ck_assert_int_eq((_i % 3 == 0 ? nn_write : _i % 3 == 1 ? nn_write_verbose : nn_write_binary)(nn, "net"), 0);
  NN *loaded = nn_read("net");
  ck_assert_ptr_nonnull(loaded);
  ck_assert_uint_eq(loaded->numweights, nn->numweights);
  for (unsigned k = 0; k < nn->numweights; k++) ck_assert_double_eq(*loaded->weights[k], *nn->weights[k]);
  nn_forward(nn, pattern.input), nn_forward(loaded, pattern.input);
  ck_assert_mem_eq(loaded->y, nn->y, nn->numout * sizeof(double));
  nn_destroy(nn), nn_destroy(loaded);
}
END_TEST

START_TEST(the_random_nets_use_every_link_type) {
  unsigned uses[128] = {0};
  for (unsigned seed = 0; seed < NETS; seed++) {
    NN *nn = smooth_net(seed);
    for (unsigned i = 0; i < nn->numlinks; i++) uses[(int)nn->links[i]->nfunc->name[0]]++;
    nn_destroy(nn);
  }
  for (const char *letter = "ldqescunpa"; *letter; letter++) ck_assert_uint_ge(uses[(int)*letter], 20);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, gradient_matches_differences, 0, NETS);
  tcase_add_loop_test(tests, hessian_product_matches_gradient_difference, 0, NETS);
  tcase_add_loop_test(tests, jacobian_matches_differences, 0, NETS);
  tcase_add_loop_test(tests, whole_set_matches_one_pattern_at_a_time, 0, NETS);
  tcase_add_loop_test(tests, hessian_of_a_set_matches_products_by_pattern, 0, NETS / 10);
  tcase_add_loop_test(tests, a_saved_net_loads_as_it_was, 0, NETS / 5);
  tcase_add_test(tests, the_random_nets_use_every_link_type);
}
