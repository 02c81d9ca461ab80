/* Ry and H.v agree with differences of the forward pass alone. */
#include <nodelib.h>

#include "probe.h"

#define STEP 1e-4

static const struct {
  char *name;
  int lock;
  char *shape, *links[5];
} nets[] = {
    {"quadratic", -1, "2 3 2", {"0 -l-> 1", "1 -q-> 2"}},
    {"euclidean", -1, "2 3 2", {"0 -l-> 1", "1 -e-> 2"}},
    {"euclidean sharing a destination", -1, "2 3 2", {"0 -l-> 1", "1 -e-> 2", "0 -l-> 2"}},
    {"product", -1, "2 (2 2) 2", {"0 -l-> 1", "(1 0) (1 1) -p-> 2"}},
    {"square", -1, "2 2 2", {"0 -l-> 1", "1 1 -p-> 2"}},
    {"norm", -1, "2 3 3 2", {"0 -l-> 1", "1 -n-> 2", "2 -l-> 3"}},
    {"norm among other links", -1, "2 2 2", {"0 -l-> 1", "1 -n-> 2", "1 -d-> 2"}},
    {"alias, two sources", -1, "2 (2 2) 2", {"0 -l-> 1", "(1 0) (1 1) -a-> 2"}},
    {"alias, two destinations", -1, "2 (2 2) 2", {"0 -a-> (1 0) (1 1)", "1 -l-> 2"}},
    {"lateral link", -1, "2 (2 2) 2", {"0 -l-> 1", "(1 0) -l-> (1 1)", "1 -l-> 2"}},
    {"lower link locked", 0, "2 3 2", {"0 -l-> 1", "1 -l-> 2"}},
    {"upper link locked", 1, "2 3 2", {"0 -l-> 1", "1 -d-> 2"}},
};
static double input[2] = {0.6, -0.4}, target[2] = {0.2, -0.7}, w[64], v[64];

/* The error at w + along * v + across * (unit vector k). */
static double error_at(NN *nn, double along, double across, unsigned k) {
  unsigned i;
  for (i = 0; i < nn->numweights; i++) *nn->weights[i] = w[i] + along * v[i] + (i == k ? across : 0);
  nn_forward(nn, input);
  return (pow(nn->y[0] - target[0], 2) + pow(nn->y[1] - target[1], 2)) / 2;
}

int main(void) {
  unsigned n, k;
  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    NN *nn = nn_create(nets[n].shape);
    double Hv[64], Ry, up;
    char label[128];
    int good = 1;

    for (k = 0; nets[n].links[k]; k++) nn_link(nn, nets[n].links[k]);
    nn_set_actfunc(nn, 1, 0, "logistic");
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.7 * probe_noise();
    if (nn->links[1]->nfunc->name[0] == 'e') nn->links[1]->a[0] = 1.1, nn->links[1]->a[1] = -1.4;
    probe_fill(v, 64, 1);
    nn_set_Rweights(nn, v);
    if (nets[n].lock >= 0) nn_lock_link(nn, nets[n].lock);
    nn_get_weights(nn, w);

    nn_Hv(nn, input, target, v);
    nn_get_Rgrads(nn, Hv);
    Ry = nn->Ry[0];
    error_at(nn, STEP, 0, 0), up = nn->y[0];
    error_at(nn, -STEP, 0, 0);
    snprintf(label, sizeof label, "%s: Ry", nets[n].name);
    check(label, close_to(Ry, (up - nn->y[0]) / (2 * STEP), 1e-6));

    for (k = 0; k < nn->numweights; k++) {
      double mixed = error_at(nn, STEP, STEP, k) - error_at(nn, STEP, -STEP, k) - error_at(nn, -STEP, STEP, k) +
                     error_at(nn, -STEP, -STEP, k);
      good &= close_to(Hv[k], mixed / (4 * STEP * STEP), 1e-5);
    }
    snprintf(label, sizeof label, "%s: H.v", nets[n].name);
    check(label, good);
    nn_destroy(nn);
  }
  return 0;
}
