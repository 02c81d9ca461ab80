/* A user net function with two sources and w and b weights, and one assembled from a built-in's parts. */
#include <nodelib.h>

#include "probe.h"

enum { ROWS = 2207 };
static double table[ROWS][4];
static NN *net;
static NN_NETFUNC linear;
static unsigned forwards, backwards, foreign;

/* c[i] = b[i] + the sum over sources s of w[i][s] * y_s[i], with s counted along link->source. */
static int blend_sanity(NN *nn, NN_LAYERLIST *from, NN_LAYERLIST *to, unsigned *in, unsigned *out, unsigned *aux) {
  printf("sanity own net %d first source %d %d\n", nn == net, from->layer->idl, from->layer->ids);
  *in = *out = to->layer->sz;
  *aux = nn_layerlist_len(from);
  return from->layer->sz == *out ? NN_WUSER | NN_WSCALAR_2 : -1;
}

static void blend_forward(NN *nn, NN_LINK *link, NN_LAYER *to) {
  NN_LAYERLIST *from;
  unsigned i, s;
  forwards++;
  foreign += nn != net || to != link->dest->layer;
  for (i = 0; i < link->numout; i++) {
    to->x[i] += link->b[i];
    for (from = link->source, s = 0; from; from = from->cdr, s++) to->x[i] += link->w[i][s] * from->layer->y[i];
  }
}

static void blend_backward(NN *nn, NN_LINK *link, NN_LAYER *from) {
  double *dx = link->dest->layer->dx;
  unsigned i, s = from != link->source->layer;
  backwards++;
  for (i = 0; i < link->numout; i++) {
    from->dy[i] += link->w[i][s] * dx[i];
    if (!link->need_grads && !nn->need_all_grads) continue;
    link->dw[i][s] += from->y[i] * dx[i];
    link->db[i] = dx[i];
  }
}

static void twice_forward(NN *nn, NN_LINK *link, NN_LAYER *to) {
  linear.forward(nn, link, to);
  linear.forward(nn, link, to);
}

static void report(const char *label, DATASET *set) {
  double g[32];
  forwards = backwards = 0;
  show(label, nn_offline_grad(net, set, NULL));
  nn_get_grads(net, g);
  show_all("gradient", g, net->numweights);
  printf("calls %u %u foreign %u\n", forwards, backwards, foreign);
}

int main(void) {
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&table[0][0], 2, 2, ROWS));
  NN_LINK *link;
  double v[32];
  unsigned k;

  ulog_threshold = ULOG_FATAL;
  probe_fill(&table[0][0], 4 * ROWS, 1);
  printf("by letter %s %d\n", nn_find_netfunc("lemon")->name, !nn_find_netfunc("Blend"));
  linear = *nn_find_netfunc("l");
  nn_register_netfunc("Blend", blend_forward, blend_backward, NULL, NULL, blend_sanity);
  net = nn_create("2 (2 1) 2");
  nn_link(net, "0 -l-> 1");
  printf("refused %d\n", !nn_link(net, "1 -B-> 2"));
  link = nn_link(net, "0 (1 0) -B-> 2");
  printf("%s sizes %u %u %u %u\n", link->nfunc->name, link->numin, link->numout, link->numaux, link->numweights);
  for (k = 0; k < net->numweights; k++) *net->weights[k] = probe_noise();
  printf("order %d %d\n", net->weights[11] == &link->w[1][0], net->weights[13] == &link->b[0]);
  report("blend", set);
  nn_lock_link(net, 1);
  report("locked", set);
  nn_unlock_link(net, 1);
  nn_register_netfunc("loud", twice_forward, linear.backward, linear.Rforward, linear.Rbackward, linear.sanity);
  printf("now called %s\n", net->links[0]->nfunc->name);
  report("linear replaced", set);
  nn_destroy(net);

  nn_register_netfunc("zed", linear.forward, linear.backward, linear.Rforward, linear.Rbackward, linear.sanity);
  net = nn_create("2 2 2");
  nn_link(net, "0 -z-> 1");
  nn_link(net, "1 -z-> 2");
  for (k = 0; k < net->numweights; k++) *net->weights[k] = probe_noise();
  report("borrowed", set);
  probe_fill(v, 32, 1);
  nn_Hv(net, table[0], table[0] + 2, v);
  nn_get_Rgrads(net, v);
  show_all("Hv", v, net->numweights);
  nn_destroy(net);
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
