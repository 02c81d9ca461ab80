#include "sweep_sets.h"

static unsigned own_size(UNUSED void *instance) { return problem.patterns; }
static unsigned own_x_size(UNUSED void *instance) { return problem.inputs; }
static unsigned own_y_size(UNUSED void *instance) { return problem.outputs; }
static double *own_x(UNUSED void *instance, unsigned i) { return inputs_of(&problem, i); }
static double *own_y(UNUSED void *instance, unsigned i) { return targets_of(&problem, i); }

double *joined_rows(void) {
  const int n = problem.inputs, m = problem.outputs;
  double *table = doubles((size_t)problem.patterns * (n + m));
  EACH (i, problem.patterns)
    copy(n, own_x(NULL, i), table + i * (n + m)), copy(m, own_y(NULL, i), table + i * (n + m) + n);
  return table;
}

void use_joined(void) {
  problem.set = dataset_create(&dsm_matrix_method,
                               dsm_c_matrix(joined_rows(), problem.inputs, problem.outputs, problem.patterns));
}

void use_pointers(void) {
  double **x = xcalloc(problem.patterns, 2 * sizeof *x), **t = x + problem.patterns;
  EACH (i, problem.patterns) x[i] = own_x(NULL, i), t[i] = own_y(NULL, i);
  problem.set =
      dataset_create(&dsm_dblptr_method, dsm_c_dblptrs(x, t, problem.inputs, problem.outputs, problem.patterns));
}

void use_series(void) {
  SERIES *series = series_create();
  series->x_width = problem.inputs, series->y_width = problem.outputs, series->step = problem.inputs + problem.outputs;
  series_append_pat(series, joined_rows(), problem.patterns * series->step);
  problem.set = dataset_create(&dsm_series_method, series);
}

void use_file(void) { problem.set = file_set(&problem, 1); }

void use_fifo(void) {
  DSM_FIFO *fifo = dsm_fifo(problem.inputs, problem.outputs, problem.patterns);
  EACH (i, problem.patterns) dsm_fifo_new_pattern(fifo, own_x(NULL, i), own_y(NULL, i));
  problem.set = dataset_create(&dsm_fifo_method, fifo);
}

static DATASET *every(unsigned step, unsigned start) {
  const unsigned length = (problem.patterns - start + step - 1) / step;
  return dataset_create(&dsm_subset_method, dsm_subset(problem.set, start, length, step));
}

void use_subset(void) { problem.set = every(1, 0); }

void use_list(void) {
  unsigned *index = xcalloc(problem.patterns, sizeof *index);
  EACH (i, problem.patterns) index[i] = problem.patterns - 1 - i;
  problem.set = dataset_create(&dsm_isubset_method, dsm_isubset(problem.set, index, problem.patterns));
}

void use_union(void) {
  DSM_UNION *parts = dsm_union();
  EACH (start, 3) dsm_union_add(parts, every(3, start));
  problem.set = dataset_create(&dsm_union_method, parts);
}

void use_own_set(void) {
  static DATASET_METHOD method = {own_size, own_x_size, own_y_size, own_x, own_y};
  problem.set = dataset_create(&method, &problem);
}
