#include "tests/nodal/model_problems.h"

const double input_units[INPUTS] = {1e3, 1e-4, 1, 1}, target_units[OUTPUTS] = {1e4, 1e-3};

struct problem make_problem(unsigned seed, double deviation) {
  struct problem p;
  seed_noise(seed);
  for (size_t row = 0; row < ROWS; row++) {
    double a = noise(), b = noise(), *x = p.x + row * INPUTS, *t = p.targets + row * OUTPUTS;
    x[0] = input_units[0] * (a + 50), x[1] = input_units[1] * b, x[2] = 0.1, x[3] = noise();
    t[0] = target_units[0] * (sin(3 * a) + b - 20 + sqrt(3) * deviation * noise());
    t[1] = target_units[1] * (2 * a * b + sqrt(3) * deviation * noise());
  }
  return p;
}

struct problem make_classes(unsigned seed) {
  struct problem p = make_problem(seed, 0);
  for (double *t = p.targets; t < p.targets + ROWS * OUTPUTS; t += OUTPUTS)
    t[0] = t[0] > -20 * target_units[0], t[1] = 1 - t[0];
  return p;
}

nodal_model *new_model(size_t hidden, size_t members) {
  nodal_model *model;
  OK(nodal_mlp_new(3, (size_t[]){INPUTS, hidden, OUTPUTS}, &model));
  OK(nodal_model_set_members(model, members));
  return model;
}

nodal_options *new_options(nodal_trainer trainer) {
  nodal_options *options;
  OK(nodal_options_new(&options));
  OK(nodal_options_set_trainer(options, trainer));
  return options;
}

nodal_model *deep_model(size_t members, nodal_activation hidden, nodal_activation output) {
  struct problem p = output == NODAL_SOFTMAX ? make_classes(1) : make_problem(1, 0.1);
  nodal_options *options = new_options(NODAL_TRAINER_LEVENBERG_MARQUARDT);
  nodal_model *model;
  OK(nodal_mlp_new(4, (size_t[]){INPUTS, 5, 3, OUTPUTS}, &model));
  OK(nodal_model_set_members(model, members));
  OK(nodal_model_set_activation(model, 2, hidden));
  OK(nodal_model_set_activation(model, 3, output));
  OK(nodal_options_set_stopping(options, 12, NODAL_AUTO, 0));
  OK(nodal_fit(model, ROWS, p.x, p.targets, options));
  nodal_options_free(options);
  return model;
}

double true_error(const nodal_model *model) {
  struct problem p = make_problem(999, 0);
  double y[ROWS * OUTPUTS], sum = 0;
  OK(nodal_predict(model, ROWS, p.x, y));
  for (size_t i = 0; i < ROWS * OUTPUTS; i++) sum += pow((y[i] - p.targets[i]) / target_units[i % OUTPUTS], 2);
  return sqrt(sum / (ROWS * OUTPUTS));
}

int same_bytes(const nodal_model *a, const nodal_model *b) {
  size_t size, other_size;
  OK(nodal_model_to_bytes(a, NULL, 0, &size));
  OK(nodal_model_to_bytes(b, NULL, 0, &other_size));
  if (size != other_size) return 0;
  char *bytes = malloc(2 * size);
  OK(nodal_model_to_bytes(a, bytes, size, &size));
  OK(nodal_model_to_bytes(b, bytes + size, size, &size));
  int same = memcmp(bytes, bytes + size, size) == 0;
  free(bytes);
  return same;
}
