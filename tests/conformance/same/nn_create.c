/* The shape grammar and the state of a new net. */
#include <nodelib.h>

#include "probe.h"

extern double nn_offline_bignum_skip;

static void describe_part(NN_LAYER *part, NN_LAYER *layer) {
  double sum = 0;
  unsigned k;
  for (k = 0; k < part->sz; k++)
    sum += fabs(part->x[k]) + fabs(part->y[k]) + fabs(part->dx[k]) + fabs(part->dy[k]) + fabs(part->Rx[k]) +
           fabs(part->Ry[k]) + fabs(part->Rdx[k]) + fabs(part->Rdy[k]);
  printf("  at %d %d sz %u slabs %u %d idw %u flag %d lists %d act %s zero %d", part->idl, part->ids, part->sz,
         part->numslabs, part->slabs != NULL, part->idw, part->need_grads, part->in || part->out,
         part->afunc ? part->afunc->name : "-", sum == 0);
  printf(" offsets %td %td %td %td %td %td %td %td\n", part->x - layer->x, part->y - layer->y, part->dx - layer->dx,
         part->dy - layer->dy, part->Rx - layer->Rx, part->Ry - layer->Ry, part->Rdx - layer->Rdx,
         part->Rdy - layer->Rdy);
}

static void describe(NN *nn) {
  NN_LAYER *first = nn->layers, *last = first + nn->numlayers - 1;
  unsigned i, j;
  printf("in %u out %u layers %u links %u weights %u", nn->numin, nn->numout, nn->numlayers, nn->numlinks,
         nn->numweights);
  printf(" shares %d %d\n", nn->x == first->x && nn->dx == first->dx && nn->Rx == first->Rx && nn->Rdx == first->Rdx,
         nn->y == last->y && nn->dy == last->dy && nn->Ry == last->Ry && nn->Rdy == last->Rdy);
  for (i = 0; i < nn->numlayers; i++) {
    describe_part(first + i, first + i);
    for (j = 0; j < first[i].numslabs; j++) describe_part(first[i].slabs + j, first + i);
  }
  nn_destroy(nn);
}

int main(void) {
  double input[3] = {0.5, -2, 7};
  NN *nn;

  ulog_threshold = ULOG_FATAL;
  describe(nn_create("3 5 2"));
  describe(nn_create("(2 1) 4 (1 2 3)"));
  describe(nn_create("(2)(3 4)1"));
  describe(nn_create("\t 4\t( 010  2 ) "));
  describe(nn_create("2, 3, 1\n"));
  describe(nn_create("2,3,1"));
  describe(nn_create("%d (%u %s) 1", 12, 3u, "4 5"));

  nn = nn_create("3");
  printf("tables %d %d %d all_grads %d\n", !nn->links, !nn->weights, !nn->grads, nn->need_all_grads);
  printf("sets %d %d quadratic %d owner %d\n", !nn->info.train_set, !nn->info.test_set,
         nn->info.error_function == opt_err_quadratic, nn->info.opt.owner == nn);
  printf("engine %d step %d epochs %u\n", nn->info.opt.engine == OPTIMIZER_DEFAULT.engine,
         nn->info.opt.stepf == OPTIMIZER_DEFAULT.stepf, nn->info.opt.max_epochs);
  printf("info %g %g %g %g %g %g %g bignum %g\n", nn->info.subsample, nn->info.error, nn->info.rmse, nn->info.ol_error,
         nn->info.ol_mse, nn->info.stc_eta_0, nn->info.stc_tau, nn_offline_bignum_skip);
  show_all("t", nn->t, 3);
  nn_forward(nn, input);
  show_all("one layer", nn->y, 3);
  printf("valid %d %d %d %d %d\n", nn_check_valid_layer(nn, 0), nn_check_valid_layer(nn, 1),
         nn_check_valid_slab(nn, 0, 0), nn_check_valid_slab(nn, 0, 1), nn_check_valid_slab(nn, 1, 0));
  nn_destroy(nn);
  return 0;
}
