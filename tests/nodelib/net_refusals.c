/* What nets refuse: each refusal is one message, takes little memory and changes nothing. */
#include "tests/support/suite.h"

#include <math.h>
#include <nodelib.h>
#include <string.h>
#include <sys/resource.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { MAX_SLABS = 1 << 16, MAX_NODES = 1 << 20 };

static int errors, warnings;
static char latest[1000];

static void hear_error(char *text) { errors++, snprintf(latest, sizeof latest, "%s", text); }
static void hear_warning(char *text) { warnings++, snprintf(latest, sizeof latest, "%s", text); }

static void start_listening(void) {
  ulog_redirect_fp(ULOG_ERROR, NULL), ulog_redirect_hook(ULOG_ERROR, hear_error);
  ulog_redirect_fp(ULOG_WARN, NULL), ulog_redirect_hook(ULOG_WARN, hear_warning);
}

static void expect_messages(int error_count, int warning_count, const char *words) {
  ck_assert_msg(errors == error_count && warnings == warning_count && strstr(latest, words),
                "%d errors and %d warnings, the last being: %s", errors, warnings, latest);
  errors = warnings = 0;
}

static long peak_megabytes(void) {
  struct rusage usage;
  ck_assert_int_eq(getrusage(RUSAGE_SELF, &usage), 0);
  return usage.ru_maxrss / 1024;
}

static char *repeated(const char *piece, size_t times) {
  size_t length = strlen(piece);
  char *text = xcalloc(length * times + 1, 1);
  for (size_t i = 0; i < length * times; i++) text[i] = piece[i % length];
  return text;
}

static void save_text(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

struct refusal {
  const char *text, *words;
};

static const struct refusal shapes[] = {
    {"", "the end"},
    {"2 x", "\"x\""},
    {"2 -3", "\"-3\""},
    {"(2 (3))", "\"(\""},
    {"(2 3", "the end"},
    {"2)", "\")\""},
    {"2 ()", "\")\""},
    {"2 0 1", "at least one node"},
    {"1048576 1", "at most"},
    {"4294967298", "at most"},
    {"99999999999999999999999", "at most"},
};

START_TEST(a_bad_shape_is_refused) {
  long before = peak_megabytes();
  ck_assert_ptr_null(nn_create("%s", shapes[_i].text));
  expect_messages(1, 0, shapes[_i].words);
  ck_assert_int_lt(peak_megabytes() - before, 16);
}
END_TEST

START_TEST(the_limits_themselves_are_allowed) {
  char *ones = repeated("1 ", MAX_SLABS);
  NN *deep = nn_create("%s", ones), *wide = nn_create("%d 1", MAX_NODES - 1);
  ck_assert(deep && deep->numlayers == MAX_SLABS && wide && wide->numin == MAX_NODES - 1);
  ck_assert_ptr_null(nn_create("(%s) 1", ones));
  expect_messages(1, 0, "at most");
  nn_destroy(deep), nn_destroy(wide), xfree(ones);
}
END_TEST

static const struct refusal links[] = {
    {"", "layer number"},
    {"0 -> 1", "one letter"},
    {"0 -linear-> 1", "one letter"},
    {"0 -l-> (1)", "slab number"},
    {"0 -l->", "layer number"},
    {"0 -l-> # 1", "layer number"},
    {"0 -l-> 5", "no layer 5"},
    {"0 -l-> 4294967297", "no layer"},
    {"0 -l-> (1 2)", "no slab 2"},
    {"0 -z-> 1", "no net function"},
    {"0 -c-> 1", "refuses"},
    {"0 0 -l-> 1", "refuses"},
    {"0 -p-> 0", "refuses"},
    {"0 -a-> 1", "refuses"},
    {"0 -a-> (1 0) (1 1)", "refuses"},
    {"2 -l-> 2", "at most"}, /* just past the limit on weights */
    {"2 -q-> 2", "at most"}, /* past 2^32 weights */
};

START_TEST(a_bad_link_leaves_the_net_as_it_was) {
  NN *nn = nn_create("2 (3 1) 16384 1");
  ck_assert_ptr_nonnull(nn_link(nn, "0 -l-> 1"));
  NN net_before;
  NN_LAYER layers_before[4];
  memcpy(&net_before, nn, sizeof net_before), memcpy(layers_before, nn->layers, sizeof layers_before);
  long before = peak_megabytes();

  ck_assert_ptr_null(nn_link(nn, "%s", links[_i].text));
  expect_messages(1, 0, links[_i].words);
  ck_assert_int_lt(peak_megabytes() - before, 16);
  ck_assert_mem_eq(nn, &net_before, sizeof net_before);
  ck_assert_mem_eq(nn->layers, layers_before, sizeof layers_before);
  nn_destroy(nn);
}
END_TEST

START_TEST(a_link_of_too_many_items_is_refused) {
  NN *nn = nn_create("1 1");
  char *sources = repeated("0 ", MAX_SLABS);
  ck_assert_ptr_null(nn_link(nn, "0 %s -a-> 1", sources));
  expect_messages(1, 0, "at most");
  ck_assert_ptr_nonnull(nn_link(nn, "%s -a-> 1", sources));
  nn_destroy(nn), xfree(sources);
}
END_TEST

#define SMALL "\n(1)(1)\nnone\ntanh\n"
#define LARGE "\n(16000)(16000)\nnone\ntanh\n1\n0 -l-> 1\n1\n" /* claims 2 GB of weights */

static const struct refusal files[] = {
    {"", "not a saved net"},
    {"#sn0.0:c" SMALL "0\n", "not a saved net"},
    {"#sn0.0:abc" SMALL "0\n", "not a saved net"},
    {"#sn-1.0:a" SMALL "0\n", "not a saved net"},
    {"#sn0.0:a" LARGE "1 2 3\n", "ends before the last weight"},
    {"#sn0.0:b" LARGE "12345678", "ends before the last weight"},
    {"#sn0.0:a\n(2000000000)(1)\n", "line 2"},
    {"#sn0.0:a\n(1000000)(1)\nnone\n", "ends before the last activation"},
    {"#sn0.0:a\n(1000000)(1)\nnone\ntanh\n9\n", "ends before the last link"},
    {"#sn0.0:a\n(1)(1)\nnone\n%s%n\n0\n", "line 4: there is no activation function \"%s%n\""},
    {"#sn0.0:a" SMALL "65536\n0 -l-> 1\n", "ends before the last link"},
    {"#sn0.0:a" SMALL "65537\n", "number of links"},
    {"#sn0.0:a" SMALL "-1\n", "number of links"},
    {"#sn0.0:a" SMALL "1\n0 -l-> 2\n1\n0 0\n", "line 6: there is no layer 2"},
    {"#sn0.0:a" SMALL "1\n0 -l-> 1\n0.5 0.5 0.5\n", "line 7: expected a lock"},
    {"#sn0.0:a" SMALL "1\n0 -l-> 1\n1\n0,5 1\n", "line 8: expected a weight"},
    {"#sn0.0:a\n(20000)(20000)\nnone\ntanh\n1\n0 -l-> 1\n1\n", "at most"},
};

START_TEST(a_bad_file_is_refused) {
  save_text("net", files[_i].text);
  long before = peak_megabytes();
  ck_assert_ptr_null(nn_read("net"));
  expect_messages(0, 1, files[_i].words);
  ck_assert_int_lt(peak_megabytes() - before, 16);
}
END_TEST

static const char *const unreadable_names[] = {"", " a", "a ", "#a", "a\nb", "a\rb", "tanh\f", "\vtanh"};

START_TEST(a_name_that_would_not_load_is_not_saved) {
  NN *nn = nn_create("1 1");
  ck_assert_int_eq(nn_write(nn, "net"), 0);
  nn_register_actfunc(unreadable_names[_i], fabs, NULL, NULL);
  ck_assert_ptr_nonnull(nn_set_actfunc(nn, 1, 0, unreadable_names[_i]));
  ck_assert_int_eq(nn_write(nn, "net"), 1);
  expect_messages(0, 1, "read back");

  NN *previous = nn_read("net");
  ck_assert_str_eq(previous->layers[1].slabs[0].afunc->name, "tanh");
  nn_destroy(nn), nn_destroy(previous);
}
END_TEST

START_TEST(null_arguments_are_refused) {
  NN *nn = nn_create("1 1");
  double value = 0, *rows[2] = {&value, NULL};
  nn_link(nn, "0 -l-> 1");
  ck_assert(!nn_create(NULL) && !nn_link(nn, NULL) && !nn_link(NULL, "0 -l-> 1") && !nn_set_actfunc(nn, 1, 0, NULL));
  expect_messages(4, 0, "NULL");
  nn_init(NULL, 1), nn_lock_link(NULL, 0), nn_get_weights(nn, NULL), nn_set_grads(NULL, &value);
  expect_messages(4, 0, "NULL");
  nn_forward(nn, NULL), nn_backward(nn, NULL), nn_jacobian(nn, &value, NULL), nn_Hv(nn, &value, NULL, NULL);
  expect_messages(4, 0, "NULL");
  ck_assert(nn_hessian(nn, &value, &value, NULL) == 1 && nn_hessian(nn, &value, &value, rows) == 1);
  expect_messages(2, 0, "NULL");
  ck_assert(nn_offline_test(nn, NULL, NULL) == -1 && nn_offline_hessian(nn, NULL, rows) == -1 && nn_train(nn) == 1);
  expect_messages(3, 0, "NULL");
  ck_assert(nn_write(nn, NULL) == 1 && nn_write_binary(NULL, "net") == 1 && !nn_read(NULL));
  expect_messages(0, 3, "NULL");
  nn_destroy(nn);
}
END_TEST

static double *no_pattern(void *instance, unsigned index) { return (void)instance, (void)index, NULL; }

START_TEST(training_stops_at_a_failed_evaluation_and_can_go_on_later) {
  double rows[] = {0, 0.1, 1, 0.5, 2, 0.2};
  DATASET_METHOD method = dsm_matrix_method;
  NN *nn = nn_create("1 1");
  nn_link(nn, "0 -l-> 1");
  nn->info.train_set = dataset_create(&method, dsm_c_matrix(rows, 1, 1, 3));
  nn->info.train_set->method->x = no_pattern;
  nn->info.opt.min_epochs = nn->info.opt.max_epochs = 5;
  ck_assert_int_eq(nn_train(nn), 1);
  ck_assert(errors > 0 && nn->info.opt.epoch == 1 && *nn->weights[0] == 0 && *nn->weights[1] == 0);

  nn->info.train_set->method->x = dsm_matrix_method.x;
  ck_assert_int_eq(optimize(&nn->info.opt), 0);
  ck_assert_uint_eq(nn->info.opt.engine_result, OPT_MAX_EPOCHS_REACHED);
  dsm_destroy_matrix(dataset_destroy(nn->info.train_set)), nn_destroy(nn);
}
END_TEST

static int add_a_link(void *nn) { return !nn_link(nn, "0 -l-> 1"); }

START_TEST(a_link_added_by_a_hook_leaves_the_optimizer_with_live_tables) {
  double pattern[] = {1, 0.5};
  NN *nn = nn_create("1 1");
  nn_link(nn, "0 -l-> 1");
  nn->info.train_set = dataset_create(&dsm_matrix_method, dsm_c_matrix(pattern, 1, 1, 1));
  nn->info.opt.hook = add_a_link;
  nn->info.opt.min_epochs = nn->info.opt.max_epochs = 8;
  ck_assert_int_eq(nn_train(nn), 0);
  ck_assert(nn->numlinks == 9 && nn->info.opt.weights == nn->weights && nn->info.opt.error < 1e-9);
  dsm_destroy_matrix(dataset_destroy(nn->info.train_set)), nn_destroy(nn);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_checked_fixture(tests, start_listening, NULL);
  tcase_add_loop_test(tests, a_bad_shape_is_refused, 0, COUNT(shapes));
  tcase_add_test(tests, the_limits_themselves_are_allowed);
  tcase_add_loop_test(tests, a_bad_link_leaves_the_net_as_it_was, 0, COUNT(links));
  tcase_add_test(tests, a_link_of_too_many_items_is_refused);
  tcase_add_loop_test(tests, a_bad_file_is_refused, 0, COUNT(files));
  tcase_add_loop_test(tests, a_name_that_would_not_load_is_not_saved, 0, COUNT(unreadable_names));
  tcase_add_test(tests, null_arguments_are_refused);
  tcase_add_test(tests, training_stops_at_a_failed_evaluation_and_can_go_on_later);
  tcase_add_test(tests, a_link_added_by_a_hook_leaves_the_optimizer_with_live_tables);
}
