/* Settings, data and files that crashed, hung or misled NODElib 1.31.2. Each case runs in a process of its own. */
#include <nodelib.h>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

#define N 12
static double table[N][3], query[] = {0.2, -0.1};
static SMORCH s;

static void use_rows(unsigned n) { s.data = dataset_create(&dsm_matrix_method, dsm_c_matrix(table[0], 2, 1, n)); }

static double answer(void) {
  SVM *svm = smorch_train(&s);
  return svm ? svm_output(svm, query) : NAN;
}

/* The answer for the untouched settings; the caller then changes something and compares. */
static double plain_answer(void) {
  SMORCH kept = s;
  double value = answer();
  s = kept;
  return value;
}

static int agrees(double want) { return close_to(answer(), want, 1e-3); }
static int refused(void) { return smorch_train(&s) == NULL; }

static int cache_of_one(void) {
  double want = plain_answer();
  s.cache_size = 1;
  return agrees(want);
}
static int subset_too_big(void) {
  double want = plain_answer();
  s.subset_size = 5 * N;
  return agrees(want);
}

static int tube_rate_one(void) {
  s.regression = s.tube = 1;
  s.tol = 0.1;
  s.tube_rate = 1;
  return isfinite(answer());
}

static int tube_keeps_tol(void) {
  s.regression = s.tube = 1;
  s.tol = 0.1;
  return isfinite(answer()) && s.tol == 0.1;
}

static int relabelled(double low, double high) {
  double want = plain_answer();
  unsigned i;
  for (i = 0; i < N; i++) table[i][2] = table[i][2] > 0 ? high : low;
  return agrees(want);
}

static int zero_one_labels(void) { return relabelled(0, 1); }
static int soft_labels(void) { return relabelled(-0.8, 0.8); }

static int second_run(void) {
  double first;
  answer();
  first = s.objective;
  answer();
  return close_to(s.objective, first, 1e-4);
}

static int after_training(void) {
  answer();
  return close_to(smorch_objective(&s), s.objective, 1e-9) && fabs(smorch_constraint(&s)) < 1e-9;
}

/* A data source whose first two rows have their own storage while the rest share one buffer. */
static unsigned row_count;
static int strayed;
static unsigned source_size(void *p) {
  (void)p;
  return row_count;
}
static unsigned source_x_size(void *p) {
  (void)p;
  return 2;
}
static unsigned source_y_size(void *p) {
  (void)p;
  return 1;
}
static double *source_y(void *p, unsigned i) {
  (void)p;
  return table[i] + 2;
}

static double *source_x(void *p, unsigned i) {
  static double shared[2];
  (void)p;
  strayed |= i >= row_count;
  if (i < 2) return table[i];
  shared[0] = table[i][0];
  shared[1] = table[i][1];
  return shared;
}

static void use_source(unsigned n) {
  static DATASET_METHOD method = {source_size, source_x_size, source_y_size, source_x, source_y};
  row_count = n;
  s.data = dataset_create(&method, table);
}

static int shared_buffer(void) {
  double want = plain_answer();
  use_source(N);
  return agrees(want);
}
static int one_row(void) {
  use_source(1);
  return agrees(table[0][2]) && !strayed;
}

static int no_data(void) {
  s.data = NULL;
  return refused();
}
static int no_kernel(void) {
  s.kernel = NULL;
  return refused();
}
static int no_rows(void) {
  use_rows(0);
  return refused();
}
static int bad_column(void) {
  use_rows(N - 1);
  s.yindex = 1;
  return refused();
}
static int bad_cost(void) {
  s.C = -1;
  return refused();
}
static int bad_target(void) {
  s.regression = 1;
  table[3][2] = NAN;
  return refused();
}
static int bad_kernel_value(void) {
  s.aux = 0;
  return refused();
}

static int null_model(void) {
  svm_destroy(NULL);
  return svm_write(NULL, "null.svm") == 1 && isnan(svm_output(NULL, query));
}

static char *file_of(const char *text) {
  FILE *fp = fopen("bad.svm", "w");
  fputs(text, fp);
  fclose(fp);
  return "bad.svm";
}

static int truncated_file(void) { return svm_read(file_of("0\n2\n1\n0.5\n1\n1\n1 1 0.25\n1 -1\n")) == NULL; }
static int huge_counts(void) { return svm_read(file_of("0\n-1\n2000000000\n0.5\n1\n1\n1 1 0.25\n")) == NULL; }

static int missing_file(void) { return svm_read("no-such-file.svm") == NULL; }
static int unwritable_file(void) { return svm_write(smorch_train(&s), "no-such-folder/a.svm") == 1; }

static int stream_stays_open(void) {
  FILE *fp = fopen(file_of("not a model\n"), "r");
  int descriptor = fileno(fp);
  return svm_read_fp(fp) == NULL && fcntl(descriptor, F_GETFD) != -1 && fclose(fp) == 0;
}

static void isolated(const char *what, int (*test)(void)) {
  int status = 0;
  pid_t child = fork();

  if (child == 0) {
    alarm(3);
    if (!freopen("messages", "w", stdout) || !freopen("errors", "w", stderr)) _exit(2);
    _exit(test() ? 42 : 2);
  }
  check(what, child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 42);
}

#define CASE(name) isolated(#name, name)

int main(void) {
  unsigned i;

  for (i = 0; i < N; i++) {
    probe_fill(table[i], 2, 1);
    table[i][2] = table[i][0] + table[i][1] > 0 ? 1 : -1;
  }
  s = SMORCH_DEFAULT;
  s.kernel = svm_kernel_gauss;
  s.tol = 1e-6;
  use_rows(N);

  CASE(cache_of_one);
  CASE(subset_too_big);
  CASE(tube_rate_one);
  CASE(tube_keeps_tol);
  CASE(zero_one_labels);
  CASE(soft_labels);
  CASE(second_run);
  CASE(after_training);
  CASE(shared_buffer);
  CASE(one_row);
  CASE(no_data);
  CASE(no_kernel);
  CASE(no_rows);
  CASE(bad_column);
  CASE(bad_cost);
  CASE(bad_target);
  CASE(bad_kernel_value);
  CASE(null_model);
  CASE(truncated_file);
  CASE(huge_counts);
  CASE(missing_file);
  CASE(unwritable_file);
  CASE(stream_stays_open);
  return 0;
}
