/* Forecasts each value of a series from the 12 before it, in three ways: a linear model, a net, and the same net
 * thinned by weight elimination.
 *
 *     sunspots [FILE]
 *
 * FILE has one value a line, or several columns, of which the first is the time and the last the value.
 * The default is the yearly sunspot numbers. Nothing is chosen by its result on the two test periods. */
#include <libgnn.h>
#include <nodelib.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef SUNSPOTS_FILE
#define SUNSPOTS_FILE "sunspots.txt"
#endif

enum { LAGS = 12, HIDDEN = 8, SEEDS = 15, PERIODS = 3, SHORTEST = 50 };

/* Pattern p is values p to p + LAGS - 1, and its target is the next. Period k is patterns edge[k] to edge[k + 1] - 1:
 * one period to train on, then two to test on. */
static double *times, *values, variance;
static size_t patterns, edge[PERIODS + 1];

struct score {
  double arv[PERIODS], weights;
};

static _Noreturn void give_up(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("sunspots: ", stderr), vfprintf(stderr, format, arguments), fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

static void on_gsl_error(const char *reason, const char *file, int line, int code) {
  (void)file, (void)line, (void)code;
  give_up("%s", reason);
}

static double *new_array(size_t count) {
  double *array = calloc(count, sizeof *array);
  if (!array) give_up("out of memory");
  return array;
}

static void read_series(const char *path) {
  gsl_matrix *table = gnn_matrix_load(path);
  size_t count = table->size1;
  if (count < SHORTEST) give_up("%s is too short: it needs %d lines of values and has %zu", path, SHORTEST, count);
  times = new_array(count), values = new_array(count);
  for (size_t i = 0; i < count; i++) {
    times[i] = table->size2 > 1 ? gsl_matrix_get(table, i, 0) : i + 1.0;
    values[i] = gsl_matrix_get(table, i, table->size2 - 1);
    if (i > 0 && times[i] <= times[i - 1]) give_up("the first column of %s must be a rising time", path);
  }
  gsl_matrix_free(table);

  /* For the 280 sunspot years, these shares end the periods in 1920, 1955 and 1979. */
  edge[1] = count * 221 / 280 - LAGS, edge[2] = count * 256 / 280 - LAGS, edge[3] = patterns = count - LAGS;

  /* The training years are scaled to run from 0 to 1. */
  double low = INFINITY, high = -INFINITY, mean = 0;
  for (size_t i = 0; i < edge[1] + LAGS; i++) low = fmin(low, values[i]), high = fmax(high, values[i]);
  for (size_t i = 0; i < count; i++) values[i] = (values[i] - low) / (high - low), mean += values[i] / count;
  for (size_t i = 0; i < count; i++) variance += pow(values[i] - mean, 2) / count;
  if (!isfinite(variance)) give_up("the values in %s must be finite, and must vary in the training period", path);
}

/* The average relative variance is the mean squared error over the variance of the series. */
static struct score score_of(const double *forecast, double weights) {
  struct score score = {.weights = weights};
  for (int k = 0; k < PERIODS; k++)
    for (size_t p = edge[k]; p < edge[k + 1]; p++)
      score.arv[k] += pow(forecast[p] - values[p + LAGS], 2) / (variance * (edge[k + 1] - edge[k]));
  return score;
}

/* ---- Through NODElib's interface: a linear model, and a net with nothing to restrain it ---- */

static struct score score_and_destroy(NN *nn, double *forecast) {
  for (size_t p = 0; p < patterns; p++) {
    nn_forward(nn, values + p);
    forecast[p] = nn->y[0];
  }
  struct score score = score_of(forecast, nn->numweights);
  nn_destroy(nn);
  return score;
}

static NN *fit_linear(DATASET *training) {
  NN *nn = nn_create("%d 1", LAGS);
  nn_link(nn, "0 -l-> 1");
  nn_set_actfunc(nn, 1, 0, "linear");
  nn_solve(nn, training, 0);
  return nn;
}

static NN *fit_net(DATASET *training, unsigned seed) {
  NN *nn = nn_create("%d %d 1", LAGS, HIDDEN);
  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_set_actfunc(nn, 2, 0, "linear");
  srandom(seed);
  nn_init(nn, 0.3);
  nn->info.train_set = training;
  nn->info.opt.engine = opt_quasinewton_bfgs;
  nn->info.opt.min_epochs = nn->info.opt.max_epochs = 500;
  nn_train(nn);
  return nn;
}

/* ---- Through libgnn's interface: the same net with weight elimination ---- */

/* An input whose sample p is the `width` values from first[p] on. */
static gnn_input *windows(const double *first, size_t count, size_t width) {
  gsl_matrix *samples = gsl_matrix_alloc(count, width);
  for (size_t p = 0; p < count; p++) memcpy(gsl_matrix_ptr(samples, p, 0), first + p, width * sizeof *first);
  return gnn_memory_input_new_from_matrix(samples);
}

/* A hidden unit is dead if nothing reads it, or if it reads nothing and so only adds a constant to the output. */
static void drop_dead_units(gnn_node *hidden, gnn_node *output) {
  for (size_t j = 0; j < HIDDEN; j++) {
    gsl_vector_view in = gsl_matrix_row(gnn_weight_get_A(hidden), j);
    double out = gsl_matrix_get(gnn_weight_get_A(output), 0, j);
    if (out != 0 && !gsl_vector_isnull(&in.vector)) continue;
    double constant = out * tanh(gsl_vector_get(gnn_weight_get_B(hidden), j));
    if (constant != 0) gnn_weight_connect_bias(output, 0, gsl_vector_get(gnn_weight_get_B(output), 0) + constant);
    for (size_t i = 0; i < LAGS; i++) gnn_weight_disconnect(hidden, i, j);
    gnn_weight_disconnect_bias(hidden, j);
    gnn_weight_disconnect(output, j, 0);
  }
}

/* *cost receives the penalised cost on the training period. */
static gnn_node *fit_eliminated(gnn_dataset *training, unsigned seed, double *cost) {
  gnn_node *hidden = gnn_weight_new(LAGS, HIDDEN), *output = gnn_weight_new(HIDDEN, 1);
  gnn_node *net = gnn_serial_new(3, hidden, gnn_tanh_standard_new(HIDDEN), output);
  gsl_rng_set(gnn_get_rng(), seed);
  for (int i = 0; i < gnn_node_param_get_size(net); i++)
    gnn_pbundle_set_w_at(net->pb, i, 0.6 * gsl_rng_uniform(gnn_get_rng()) - 0.3);

  gnn_criterion *criterion = gnn_weight_elimination_new(gnn_mse_new(1), 1e-4, 0.05, net);
  gnn_trainer *trainer = gnn_bfgs_new(net, criterion, training);
  for (int step = 0; step < 500; step++) gnn_trainer_train(trainer);
  gnn_weight_elimination_prun(criterion, 0.03);
  drop_dead_units(hidden, output);
  for (int step = 0; step < 200; step++) *cost = gnn_trainer_train(trainer);

  gnn_trainer_destroy(trainer);
  gnn_criterion_destroy(criterion);
  return net;
}

static void forecast_with(gnn_node *net, double *forecast) {
  gnn_input *in = windows(values, patterns, LAGS);
  gnn_output *out = gnn_memory_output_new(patterns, 1);
  gnn_eval *eval = gnn_eval_new(net, in, out);
  gnn_eval_all(eval);
  memcpy(forecast, gnn_memory_output_get_matrix(out)->data, patterns * sizeof *forecast);
  gnn_eval_destroy(eval);
  gnn_output_destroy(out);
  gnn_input_destroy(in);
}

/* ---- The report ---- */

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_medians(const char *model, const struct score *scores, int count) {
  printf("%-30s", model);
  for (int k = 0; k <= PERIODS; k++) {
    double column[SEEDS];
    for (int i = 0; i < count; i++) column[i] = k < PERIODS ? scores[i].arv[k] : scores[i].weights;
    qsort(column, count, sizeof *column, ascending);
    printf(k < PERIODS ? "%13.3f" : "%10.0f\n", column[count / 2]);
  }
}

static void print_heading(void) {
  printf("%-30s%13s%13s%13s\n%-30s", "Average relative variance", "training", "test", "test", "");
  for (int k = 0; k < PERIODS; k++) {
    char period[64];
    snprintf(period, sizeof period, "%.10g-%.10g", times[edge[k] + LAGS], times[edge[k + 1] + LAGS - 1]);
    printf(" %12s", period);
  }
  printf("%10s\n", "weights");
}

/* `terms` is the number that the sum has so far. */
static void print_term(double weight, int terms) {
  printf(terms == 0 ? "%.3g" : weight < 0 ? " - %.3g" : " + %.3g", terms == 0 ? weight : fabs(weight));
}

static void print_connections(gnn_node *net) {
  gnn_node *hidden = gnn_serial_get_node(net, 0), *output = gnn_serial_get_node(net, 2);
  int units = 0;
  printf("  x[t] = ");
  for (size_t j = 0; j < HIDDEN; j++) {
    double out = gsl_matrix_get(gnn_weight_get_A(output), 0, j), bias = gsl_vector_get(gnn_weight_get_B(hidden), j);
    if (out == 0) continue;
    if (units) printf("\n      ");
    print_term(out, units++), printf(" tanh(");
    int terms = 0;
    for (size_t lag = 1; lag <= LAGS; lag++) {
      double in = gsl_matrix_get(gnn_weight_get_A(hidden), j, LAGS - lag);
      if (in != 0) print_term(in, terms++), printf(" x[t-%zu]", lag);
    }
    if (bias != 0) print_term(bias, terms);
    putchar(')');
  }
  double bias = gsl_vector_get(gnn_weight_get_B(output), 0);
  if (bias != 0 || units == 0) print_term(bias, units);
  putchar('\n');
}

static void plot(const double *forecast) {
  enum { ROWS = 14, COLUMNS = 70 };
  const double *truth = values + LAGS;
  size_t first = edge[1], end = patterns < first + COLUMNS ? patterns : first + COLUMNS;
  double low = INFINITY, high = -INFINITY;
  for (size_t p = first; p < end; p++)
    low = fmin(low, fmin(truth[p], forecast[p])), high = fmax(high, fmax(truth[p], forecast[p]));
  for (int row = ROWS - 1; row >= 0; row--) {
    printf("  |");
    for (size_t p = first; p < end; p++) {
      int is_truth = round((truth[p] - low) / (high - low) * (ROWS - 1)) == row;
      int is_forecast = round((forecast[p] - low) / (high - low) * (ROWS - 1)) == row;
      putchar(" o+*"[is_truth + 2 * is_forecast]);
    }
    putchar('\n');
  }
  printf("   %-10.10g%*.10g\n", times[first + LAGS], (int)(end - first) - 10, times[end + LAGS - 1]);
}

int main(int argc, char **argv) {
  gsl_set_error_handler(on_gsl_error);
  if (argc > 2) give_up("give one series file, or none for the sunspot numbers");
  read_series(argc > 1 ? argv[1] : SUNSPOTS_FILE);
  double *forecast = new_array(patterns);

  SERIES *series = series_create();
  series_append_pat(series, values, edge[1] + LAGS);
  series->x_width = LAGS;
  series->y_width = series->x_delta = series->y_delta = series->offset = series->step = 1;
  DATASET *set = dataset_create(&dsm_series_method, series);
  struct score linear = score_and_destroy(fit_linear(set), forecast), plain[SEEDS], eliminated[SEEDS];
  for (int i = 0; i < SEEDS; i++) plain[i] = score_and_destroy(fit_net(set, i + 1), forecast);
  series_destroy(dataset_destroy(set));

  gnn_dataset *training = gnn_simple_set_new(windows(values, edge[1], LAGS), windows(values + LAGS, edge[1], 1), NULL);
  gnn_node *nets[SEEDS];
  double costs[SEEDS];
  int best = 0;
  for (int i = 0; i < SEEDS; i++) {
    nets[i] = fit_eliminated(training, i + 1, &costs[i]);
    forecast_with(nets[i], forecast);
    eliminated[i] = score_of(forecast, gnn_pbundle_get_n_free(nets[i]->pb));
    if (costs[i] < costs[best]) best = i;
  }
  gnn_dataset_destroy(training);

  printf("Forecasting %s, each value from the %d before it.\n", argc > 1 ? argv[1] : "the yearly sunspot numbers",
         LAGS);
  printf("0 is perfect and 1 is no better than the mean. A net's figures are medians of %d seeds.\n\n", SEEDS);
  print_heading();
  print_medians("linear, by nn_solve", &linear, 1);
  print_medians("12-8-1 net, by nn_train", plain, SEEDS);
  print_medians("with weight elimination", eliminated, SEEDS);
  int wins = 0;
  for (int i = 0; i < SEEDS; i++) wins += (plain[i].arv[2] < linear.arv[2]) + (eliminated[i].arv[2] < linear.arv[2]);
  printf("\nIn the last period, %d of the %d nets beat the linear model.\n", wins, 2 * SEEDS);

  printf("\nThe pruned net with the lowest training cost, on the series scaled to about 0..1:\n");
  print_connections(nets[best]);
  printf("\nIts forecasts after the training period (o truth, + forecast, * both):\n");
  forecast_with(nets[best], forecast);
  plot(forecast);

  for (int i = 0; i < SEEDS; i++) gnn_node_destroy(nets[i]);
  free(forecast), free(values), free(times);
  return EXIT_SUCCESS;
}
