/* Weight gradients and Jacobians agree with central differences of the forward pass. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 2053 };
#define STEP 1e-5

static const struct {
  char *name;
  int lock;
  char *shape, *links[6];
} nets[] = {
    {"quadratic", -1, "2 3 2", {"0 -l-> 1", "1 -q-> 2"}},
    {"euclidean", -1, "2 3 2", {"0 -e-> 1", "1 -l-> 2"}},
    {"euclidean sharing a destination", -1, "2 3 2", {"0 -e-> 1", "0 -l-> 1", "1 -l-> 2"}},
    {"euclidean locked", 1, "2 3 2", {"0 -l-> 1", "1 -e-> 2"}},
    {"product of slabs", -1, "2 (2 2) 2", {"0 -l-> 1", "(1 0) (1 1) -p-> 2"}},
    {"product of layers", -1, "2 2 2 2", {"0 -l-> 1", "1 -l-> 2", "1 2 -p-> 3"}},
    {"square", -1, "2 2 2", {"0 -l-> 1", "1 1 -p-> 2"}},
    {"norm sharing a source", -1, "2 3 3 2", {"0 -l-> 1", "1 -n-> 2", "1 -l-> 3", "2 -l-> 3"}},
    {"norm sharing a destination", -1, "2 2 2", {"0 -l-> 1", "1 -n-> 2", "0 -l-> 2"}},
    {"alias, two sources", -1, "2 (2 2) 2", {"0 -l-> 1", "(1 0) (1 1) -a-> 2"}},
    {"alias, two destinations", -1, "2 (2 2) 2", {"0 -a-> (1 0) (1 1)", "1 -l-> 2"}},
    {"lateral link", -1, "2 (2 2) 2", {"0 -l-> 1", "(1 0) -l-> (1 1)", "1 -l-> 2"}},
    {"lateral link in the output", -1, "2 (1 1)", {"0 -l-> 1", "(1 0) -d-> (1 1)"}},
};
static double table[ROWS][4];
static DATASET *set;

static double set_error(NN *nn) { return nn_offline_test(nn, set, NULL); }
static double output_0(NN *nn) { return nn_forward(nn, table[0]), nn->y[0]; }
static double output_1(NN *nn) { return nn_forward(nn, table[0]), nn->y[1]; }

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
  unsigned n, k;
  probe_fill(&table[0][0], 4 * ROWS, 1);
  set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 2, 2, ROWS));
  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    NN *nn = nn_create(nets[n].shape);
    double g[64], J[4], second[2] = {0, 1};
    int good;

    for (k = 0; nets[n].links[k]; k++) nn_link(nn, nets[n].links[k]);
    nn_set_actfunc(nn, 1, 0, "logistic");
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.5 * probe_noise(), *nn->grads[k] = 0;
    for (k = 0; k < nn->numlinks; k++)
      if (nn->links[k]->nfunc->name[0] == 'e') {
        unsigned i;
        for (i = 0; i < nn->links[k]->numout; i++) nn->links[k]->a[i] += 1.5;
      }
    if (nets[n].lock >= 0) nn_lock_link(nn, nets[n].lock);

    output_1(nn);
    nn_backward(nn, second);
    nn_get_grads(nn, g);
    for (good = 1, k = 0; k < nn->numweights; k++) good &= close_to(g[k], slope(nn, output_1, nn->weights[k]), 1e-7);
    verdict(nets[n].name, "one pattern", good);

    nn_offline_grad(nn, set, NULL);
    nn_get_grads(nn, g);
    for (good = 1, k = 0; k < nn->numweights; k++) good &= close_to(g[k], slope(nn, set_error, nn->weights[k]), 1e-7);
    verdict(nets[n].name, "data set", good);

    nn_jacobian(nn, table[0], J);
    for (good = 1, k = 0; k < 4; k++)
      good &= close_to(J[k], slope(nn, k < 2 ? output_0 : output_1, &table[0][k % 2]), 1e-7);
    verdict(nets[n].name, "Jacobian", good);
    nn_destroy(nn);
  }
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
