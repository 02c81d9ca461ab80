/* Error, gradient and the state left behind, on data sets of thousands of patterns and awkward sizes. */
#include <nodelib.h>

#include "probe.h"

static const struct {
  unsigned rows;
  int lock;
  char *shape, *hidden, *output, *links[7];
} nets[] = {
    {4099, -1, "13 37 5", "tanh", "linear", {"0 -l-> 1", "1 -l-> 2"}},
    {3001, -1, "33 65 17 3", "logistic", "logistic", {"0 -l-> 1", "1 -l-> 2", "2 -l-> 3", "0 -l-> 3"}},
    {3001, 1, "9 21 11 1", "sin", "tanh", {"0 -l-> 1", "1 -l-> 2", "2 -l-> 3"}},
    {2049, -1, "7 19 2", "gauss", "linear", {"0 -d-> 1", "1 -d-> 2"}},
    {2047, -1, "5 9 3", "cos", "linear", {"0 -q-> 1", "1 -l-> 2"}},
    {5003, 0, "4 31 2", "exp(-x)", "linear", {"0 -e-> 1", "1 -l-> 2"}},
    {2501, -1, "6 11 11 3", "exp", "linear", {"0 -l-> 1", "1 -n-> 2", "2 -l-> 3"}},
    {2501,
     -1,
     "(3 4) (5 9 5) (5 2)",
     "sigmoid",
     "none",
     {"0 -l-> 1", "(0 1) -d-> (1 1)", "(1 0) -s-> (2 0)", "(1 2) -u-> (2 0)", "(1 1) -l-> 2", "(1 0) -k-> (2 0)"}},
    {1, -1, "3 4 2", "tanh", "tanh", {"0 -l-> 1", "1 -l-> 2"}},
    {20011, -1, "1 1", "tanh", "linear", {"0 -l-> 1"}},
};

/* A few entries of the gradient, and a projection that every entry affects. */
static void show_gradient(NN *nn) {
  double sample[9], projection = 0;
  unsigned k;
  for (k = 0; k < 9; k++) sample[k] = *nn->grads[k * (nn->numweights - 1) / 8];
  for (k = 0; k < nn->numweights; k++) projection += cos(k) * *nn->grads[k];
  show_all("gradient", sample, 9);
  show("projection", projection);
}

int main(void) {
  unsigned n, k;
  tolerance(1e-9, 1e-11);
  for (n = 0; n < sizeof nets / sizeof *nets; n++) {
    NN *nn = nn_create(nets[n].shape);
    unsigned count = nets[n].rows * (nn->numin + nn->numout);
    double *table = malloc(count * sizeof *table);
    DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(table, nn->numin, nn->numout, nets[n].rows));

    printf("net %s\n", nets[n].shape);
    probe_fill(table, count, 1);
    for (k = 0; nets[n].links[k]; k++) nn_link(nn, nets[n].links[k]);
    nn_set_actfunc(nn, 1, 0, nets[n].hidden);
    nn_set_actfunc(nn, nn->numlayers - 1, 0, nets[n].output);
    for (k = 0; k < nn->numweights; k++) *nn->weights[k] = 0.4 * probe_noise();
    for (k = 0; k < nn->links[0]->numout; k++) nn->links[0]->a[k] += 0.9;
    if (nets[n].lock >= 0) nn_lock_link(nn, nets[n].lock);

    show("grad error", nn_offline_grad(nn, set, NULL));
    show("info.error", nn->info.error);
    show("info.rmse", nn->info.rmse);
    show_gradient(nn);
    show("last x", nn->x[nn->numin - 1]);
    show("last hidden y", nn->layers[1].y[0]);
    show("last hidden dx", nn->layers[1].dx[0]);
    show_all("last y", nn->y, nn->numout);
    show_all("last t", nn->t, nn->numout);
    show_all("last dy", nn->dy, nn->numout);

    probe_fill(table, count, 1);
    show("test error", nn_offline_test(nn, set, NULL));
    show_all("last y", nn->y, nn->numout);
    show_all("untouched dy", nn->dy, nn->numout);
    show_gradient(nn);

    nn->info.error_function = n % 2 ? opt_err_huber : opt_err_logistic;
    nn->need_all_grads = nets[n].links[0][3] == 'l';
    show("robust error", nn_offline_grad(nn, set, NULL));
    show("info.rmse", nn->info.rmse);
    show("last input dx", nn->dx[0]);
    show_gradient(nn);
    nn_destroy(nn);
    free(dsm_destroy_matrix(dataset_destroy(set)));
  }
  return 0;
}
