#include "tests/host/jobs.h"

#include <math.h>
#include <nodal.h>
#include <nodelib.h>
#if WITH_GNN
#include <libgnn.h>
#endif

/* Enough work for several threads. OpenBLAS gets its share through nn_solve. */
enum { ROWS = 600, INPUTS = 40, HIDDEN = 72, STEPS = 2 };

static double spread(size_t i, int seed) { return sin(0.37 * (double)(i * i % 1009) + (double)i + seed); }

struct samples new_samples(size_t rows, size_t inputs, int seed) {
  double *x = malloc(rows * (inputs + 1) * sizeof *x), *targets = x + rows * inputs;
  for (size_t i = 0; i < rows * inputs; i++) x[i] = spread(i, seed);
  for (size_t i = 0; i < rows; i++) targets[i] = sin(2 * x[i * inputs]) * x[i * inputs + 1];
  return (struct samples){x, targets};
}

static DATASET *as_set(struct samples data) {
  return dataset_create(&dsm_matrix_method, dsm_c_matrices(data.x, data.targets, INPUTS, 1, ROWS));
}

static double nodelib_job(struct samples data, int seed, const char *file) {
  DATASET *set = as_set(data);
  NN *nn = nn_create("%d %d 1", INPUTS, HIDDEN);
  EXPECT(nn_link(nn, "0 -l-> 1") && nn_link(nn, "1 -l-> 2") && nn_set_actfunc(nn, 2, 0, "linear"));
  for (unsigned i = 0; i < nn->numweights; i++) *nn->weights[i] = 0.1 * spread(i, seed);
  nn->info.train_set = set;
  nn->info.opt.max_epochs = STEPS;
  EXPECT(nn_solve(nn, set, 1) == 0 && nn_train(nn) == 0 && nn_write(nn, file) == 0);
  nn_destroy(nn);
  EXPECT(nn = nn_read(file));
  double error = nn_offline_test(nn, set, NULL);
  nn_destroy(nn);
  dsm_destroy_matrix(dataset_destroy(set));
  return error;
}

static double svm_job(struct samples data, const char *file) {
  SMORCH settings = SMORCH_DEFAULT;
  settings.data = as_set(data);
  settings.kernel = svm_kernel_gauss, settings.aux = 4;
  settings.regression = 1, settings.regeps = 0.6, settings.C = 1;
  SVM *svm = smorch_train(&settings);
  EXPECT(svm && svm_write(svm, file) == 0);
  svm_destroy(svm);
  EXPECT(svm = svm_read(file));
  double output = svm_output(svm, data.x);
  svm_destroy(svm);
  xfree(settings.alpha);
  dsm_destroy_matrix(dataset_destroy(settings.data));
  return output;
}

static double nodal_job(struct samples data, int seed, const char *file) {
  nodal_model *model = NULL;
  nodal_options *options = NULL;
  EXPECT(!nodal_mlp_new(3, (size_t[]){INPUTS, HIDDEN, 1}, &model) && !nodal_model_set_seed(model, seed));
  EXPECT(!nodal_options_new(&options) && !nodal_options_set_stopping(options, STEPS, NODAL_AUTO, 0));
  EXPECT(!nodal_options_set_trainer(options, NODAL_TRAINER_LBFGS) && !nodal_options_set_decay(options, 1e-3));
  EXPECT(!nodal_fit(model, ROWS, data.x, data.targets, options) && !nodal_model_save(model, file));
  nodal_options_free(options);
  nodal_model_free(model);
  double y = 0;
  EXPECT(!nodal_model_load(file, &model) && !nodal_predict(model, 1, data.x, &y));
  nodal_model_free(model);
  return y;
}

#if WITH_GNN
static gnn_input *as_input(const double *values, size_t columns) {
  gsl_matrix *matrix = gsl_matrix_alloc(ROWS, columns);
  for (size_t i = 0; i < ROWS * columns; i++) matrix->data[i] = values[i];
  return gnn_memory_input_new_from_matrix(matrix);
}

static double gnn_job(struct samples data, int seed, const char *file) {
  gnn_dataset *set = gnn_simple_set_new(as_input(data.x, INPUTS), as_input(data.targets, 1), NULL);
  gnn_node *first = gnn_weight_new(INPUTS, HIDDEN);
  EXPECT(gnn_weight_init(first) == 0); /* only to use the shared generator, whose draws depend on other threads */
  gnn_node *net = gnn_serial_new(3, first, gnn_tanh_standard_new(HIDDEN), gnn_weight_new(HIDDEN, 1));
  gsl_vector *w = gsl_vector_alloc(gnn_node_param_get_size(net));
  for (size_t i = 0; i < w->size; i++) w->data[i] = 0.1 * spread(i, seed);
  gnn_node_param_set(net, w);
  gnn_criterion *cost = gnn_weight_elimination_new(gnn_mse_new(1), 1e-4, 0.05, net);
  gnn_trainer *trainer = gnn_rprop_standard_new(net, cost, set);
  double result = 0;
  for (int step = 0; step < STEPS; step++) result = gnn_trainer_train(trainer);
  EXPECT(gnn_node_param_get(net, w) == 0 && gnn_vector_save(file, w) == 0);
  gsl_vector_free(w);
  EXPECT(w = gnn_vector_load(file));
  result += w->data[0];
  gsl_vector_free(w);
  gnn_trainer_destroy(trainer);
  gnn_criterion_destroy(cost);
  gnn_node_destroy(net);
  gnn_dataset_destroy(set);
  return result;
}
#endif

double run_job(int job, int seed) {
  char file[32];
  snprintf(file, sizeof file, "job-%d-%d", job, seed);
  struct samples data = new_samples(ROWS, INPUTS, seed);
  double result = NAN;
  if (job == NODELIB_JOB) result = nodelib_job(data, seed, file);
  if (job == SVM_JOB) result = svm_job(data, file);
  if (job == NODAL_JOB) result = nodal_job(data, seed, file);
#if WITH_GNN
  if (job == GNN_JOB) result = gnn_job(data, seed, file);
#endif
  free(data.x);
  EXPECT(isfinite(result) && result != 0);
  return result;
}

double run_jobs(int seed) {
  double sum = 0;
  for (int job = 0; job < JOBS; job++) sum += run_job(job, seed);
  return sum;
}
