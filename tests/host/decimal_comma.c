/* Every file format reads and writes the same in a locale with a decimal comma, which stays in force. */
#include "tests/host/jobs.h"
#include "tests/support/suite.h"

#include <locale.h>
#include <nodelib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#if WITH_GNN
#include <libgnn.h>
#endif

static void write_text(const char *name, const char *text) {
  FILE *file = fopen(name, "w");
  ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int writes_commas(void) {
  char text[8];
  snprintf(text, sizeof text, "%.1f", 0.5);
  return strcmp(text, "0,5") == 0;
}

/* From sources of its own, so that no locale need be installed. localedef warns of the categories left out. */
static void build_locale(void) {
  write_text("characters", "<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
  write_text("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  ck_assert_int_ne(system("localedef --quiet -c -f ./characters -i ./source ./comma"), -1);
  char folder[4096];
  setenv("LOCPATH", getcwd(folder, sizeof folder), 1);
}

static void use_nets(void) {
  NN *nn = nn_create("2 2 1");
  ck_assert(nn_link(nn, "0 -l-> 1") && nn_link(nn, "1 -l-> 2"));
  for (unsigned i = 0; i < nn->numweights; i++) *nn->weights[i] = 1234.5 / (i + 1);
  ck_assert(!nn_write_verbose(nn, "verbose") && !nn_write_binary(nn, "binary"));
  nn_weight_fmt = "%'.17g"; /* which asks for the locale's grouping */
  ck_assert(!nn_write(nn, "grouped"));
  nn_weight_fmt = "% .16e";
  for (const char *const *name = (const char *[]){"verbose", "binary", "grouped", NULL}; *name; name++) {
    NN *loaded = nn_read(*name);
    ck_assert_ptr_nonnull(loaded);
    for (unsigned i = 0; i < nn->numweights; i++) ck_assert(*loaded->weights[i] == *nn->weights[i]);
    nn_destroy(loaded);
  }
  nn_destroy(nn);
}

static void use_tables(void) {
  write_text("table", "x,y\n0.25,1234.5\n-1.5e-3,2\n");
  SERIES *series = series_read_ascii("table");
  ck_assert(series && series_max(series) == 1234.5 && series_min(series) == -1.5e-3);
  series->x_width = series->y_width = series->x_delta = series->y_delta = 1;
  series->offset = series->step = 1;
  ck_assert_int_eq(series_write_ascii(series, "series"), 0);
  series_destroy(series);
#if WITH_GNN
  gsl_matrix *matrix = gnn_matrix_load("table");
  ck_assert(matrix && gsl_matrix_get(matrix, 0, 1) == 1234.5 && gnn_matrix_save("matrix", matrix) == 0);
  gnn_input *input = gnn_memory_input_new_from_matrix(matrix);
  gnn_output *output = gnn_filewriter_with_file_new("outputs");
  gnn_node *node = gnn_tanh_standard_new(2);
  gnn_eval *eval = gnn_eval_new(node, input, output);
  ck_assert(gnn_eval_all(eval) == 0 && gnn_output_put(output, 2, gnn_input_get(input, 0)) == 0);
  gnn_eval_destroy(eval);
  gnn_node_destroy(node);
  gnn_output_destroy(output);
  gnn_input_destroy(input);
#endif
}

static double use_every_format(const char *folder) {
  ck_assert(mkdir(folder, 0700) == 0 && chdir(folder) == 0);
  use_nets();
  use_tables();
  double result = run_jobs(1);
  ck_assert_int_eq(chdir(".."), 0);
  return result;
}

START_TEST(files_are_the_same) {
  build_locale();
  double expected = use_every_format("with-points");
  ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
  locale_t own = _i ? duplocale(LC_GLOBAL_LOCALE) : LC_GLOBAL_LOCALE; /* the process's, then one thread's alone */
  if (_i) uselocale(own), setlocale(LC_NUMERIC, "C");
  ck_assert(writes_commas());

  ck_assert(use_every_format("with-commas") == expected);
  ulog_redirect_fp(ULOG_WARN, NULL);
  ck_assert(nn_write_verbose(NULL, "nothing") != 0 && !nn_read("source"));
  ck_assert(writes_commas() && uselocale(LC_GLOBAL_LOCALE) == own);
  ck_assert_str_eq(setlocale(LC_NUMERIC, NULL), _i ? "C" : "comma");
  ck_assert_int_eq(system("diff -r with-points with-commas"), 0);
  if (_i) freelocale(own);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_loop_test(tests, files_are_the_same, 0, 2); }
