/* Flat order, contiguous and stable storage, the get/set functions, and nn_init's use of random(). */
#include <nodelib.h>

#include "probe.h"

static void show_link(NN_LINK *l, double ***A, double **u, double **v, double *a) {
  if (A) show_all("  A", &A[0][0][0], l->numout * l->numin * l->numin);
  if (u) show_all("  u", &u[0][0], l->numout * l->numin);
  if (v) show_all("  v", &v[0][0], l->numout * l->numin);
  if (a) show_all("  a", a, l->numout);
}

static double *counting(double from) {
  static double values[64];
  unsigned k;
  for (k = 0; k < 64; k++) values[k] = from + k;
  return values;
}

int main(void) {
  NN *nn = nn_create("2 (2 3) 2");
  NN_LINK *first = nn_link(nn, "(1 1) -d-> 2"), *q;
  double *kept = &first->v[1][2], flat[64];
  unsigned k;

  nn_link(nn, "0 -c-> (1 0)");
  q = nn_link(nn, "0 -q-> (1 0)");
  nn_link(nn, "(1 0) -s-> 2");
  nn_link(nn, "0 -e-> (1 1)");
  nn_set_weights(nn, counting(0));
  nn_set_grads(nn, counting(100));
  nn_set_Rweights(nn, counting(200));
  nn_set_Rgrads(nn, counting(300));
  for (k = 0; k < nn->numlinks; k++) {
    NN_LINK *l = nn->links[k];
    printf("%s\n", l->format);
    show_link(l, l->A, l->u, l->v, l->a);
    show_link(l, l->dA, l->du, l->dv, l->da);
    show_link(l, l->RA, l->Ru, l->Rv, l->Ra);
    show_link(l, l->RdA, l->Rdu, l->Rdv, l->Rda);
  }
  printf("indexed %g %g %g\n", q->A[1][0][1], q->u[1][0], *kept);
  printf("tables %d %d\n", nn->weights[11] == kept, nn->grads[19] == &q->dA[1][0][1]);

  nn_lock_link(nn, 2);
  printf("locked %u of link %u stable %d\n", nn->numweights, q->numweights, kept == &first->v[1][2]);
  nn_get_weights(nn, flat), show_all("weights", flat, nn->numweights);
  nn_get_grads(nn, flat), show_all("grads", flat, nn->numweights);
  nn_get_Rweights(nn, flat), show_all("Rweights", flat, nn->numweights);
  nn_get_Rgrads(nn, flat), show_all("Rgrads", flat, nn->numweights);

  srandom(7);
  nn_init(nn, -0.5);
  printf("next draw %ld\n", random());
  nn_unlock_link(nn, 2);
  nn_get_weights(nn, flat), show_all("after init", flat, nn->numweights);
  nn_init(nn, 0);
  printf("next draw %ld\n", random());
  nn_get_weights(nn, flat), show_all("zero init", flat, nn->numweights);

  /* A flag cleared by hand hides the link from nn_init, but the count stays. */
  nn_set_weights(nn, counting(0));
  first->need_grads = 0;
  nn_init(nn, 1);
  printf("count %u next draw %ld\n", nn->numweights, random());
  for (k = 0; k < nn->numweights; k++) flat[k] = *nn->weights[k];
  show_all("hand-cleared", flat, nn->numweights);
  nn_destroy(nn);
  return 0;
}
