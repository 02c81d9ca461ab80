/* Derivatives are those of one pass from the stored state, and each call advances that state once. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

#define STEP 1e-5

static const struct {
  char *name, *shape, *links[5];
} nets[] = {
    {"self link", "2 3 2", {"0 -l-> 1", "1 -l-> 1", "1 -l-> 2"}},
    {"output fed back", "2 3 2", {"0 -l-> 1", "2 -d-> 1", "1 -l-> 2"}},
    {"later slab to earlier", "2 (2 1) 2", {"0 -l-> 1", "(1 1) -l-> (1 0)", "1 -l-> 2"}},
    {"partly delayed source", "2 (1 2) 2", {"0 -l-> 1", "1 -l-> (1 1)", "1 -l-> 2"}},
    {"context behind a k link", "2 3 3 2", {"2 -k-> 1", "0 -l-> 2", "1 -l-> 2", "2 -l-> 3"}},
};
static double input[2] = {0.6, -0.4}, target[2] = {0.2, -0.7}, state[4][3];

static NN *rewound(NN *nn) {
  unsigned i;
  for (i = 0; i < nn->numlayers; i++) memcpy(nn->layers[i].y, state[i], nn->layers[i].sz * sizeof(double));
  return nn;
}

static double output(NN *nn) { return nn_forward(rewound(nn), input), nn->y[1]; }

static double first_weight_slope(NN *nn) {
  double g[2];
  output(nn);
  g[0] = nn->y[0] - target[0], g[1] = nn->y[1] - target[1];
  nn_backward(nn, g);
  return *nn->grads[0];
}

static double slope(NN *nn, double (*value)(NN *), double *variable) {
  double kept = *variable, up, down;
  *variable = kept + STEP, up = value(nn);
  *variable = kept - STEP, down = value(nn);
  *variable = kept;
  return (up - down) / (2 * STEP);
}

static void verdict(const char *name, const char *part, int holds) {
  char label[128];
  snprintf(label, sizeof label, "%s: %s", name, part);
  check(label, holds);
}

int main(void) {
  static double cells[40][40];
  double *H[40], second[2] = {0, 1}, g[40], J[4], once;
  unsigned n, k;

  ulog_threshold = ULOG_FATAL;
  for (k = 0; k < 40; k++) H[k] = cells[k];
  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    NN *nn = nn_create(nets[n].shape);
    int good;

    for (k = 0; nets[n].links[k]; k++) nn_link(nn, nets[n].links[k]);
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.8 * probe_noise();
    probe_fill(&state[0][0], 12, 1);
    once = output(nn);
    nn_backward(nn, target);
    nn_backward(nn, second);
    nn_get_grads(nn, g);
    for (good = 1, k = 0; k < nn->numweights; k++) good &= close_to(g[k], slope(nn, output, nn->weights[k]), 1e-7);
    verdict(nets[n].name, "gradient", good);

    nn_jacobian(rewound(nn), input, J);
    verdict(nets[n].name, "Jacobian takes one step", close_to(nn->y[1], once, 1e-12));
    verdict(nets[n].name, "Jacobian", close_to(J[2], slope(nn, output, &input[0]), 1e-7));

    good = nn_hessian(rewound(nn), input, target, H) == 0;
    verdict(nets[n].name, "Hessian takes one step", close_to(nn->y[1], once, 1e-12));
    for (k = 0; k < nn->numweights; k++) good &= close_to(H[0][k], slope(nn, first_weight_slope, nn->weights[k]), 1e-7);
    verdict(nets[n].name, "Hessian", good);
    nn_destroy(nn);
  }
  return 0;
}
