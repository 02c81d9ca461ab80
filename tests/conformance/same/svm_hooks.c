/* What hooks can rely on, what remains after training, and stopping from a hook. */
#include <nodelib.h>

#include "probe.h"

#define N 30
static double table[N][3];

typedef struct {
  unsigned calls, finals, last_changed, stop_at, support;
  int numbered, lists, objective, falling, balanced, copies;
  double previous, b;
} WATCH;

static int list_is_right(SMORCH *s, LIST *list, LIST_NODE **nodes, int free_only) {
  unsigned i, members = 0, walked = 0;
  LIST_NODE *node;

  for (i = 0; i < N; i++) {
    int member = fabs(s->alpha[i]) > 0 && (!free_only || fabs(s->alpha[i]) < s->C);
    if (fabs(s->alpha[i]) > 1e-12 && member != (nodes[i] != NULL)) return 0;
    members += nodes[i] != NULL;
  }
  for (node = list->head; node; node = node->next, walked++)
    if (nodes[(double *)node->data - s->alpha] != node) return 0;
  return walked == members && list->count == members;
}

static void inspect(SMORCH *s, WATCH *w) {
  unsigned i;

  w->lists &= list_is_right(s, s->nonzero, s->nonzero_node, 0) && list_is_right(s, s->nonbound, s->nonbound_node, 1);
  w->objective &= close_to(s->objective, smorch_objective(s), 1e-6);
  w->falling &= s->objective <= w->previous + 1e-9;
  w->balanced &= fabs(smorch_constraint(s)) < 1e-9;
  w->previous = s->objective;
  for (i = 0; i < N; i++) w->copies &= s->y[i] == table[i][2] && close_to(s->kii[i], 1, 1e-6);
}

static int each_epoch(SMORCH *s) {
  WATCH *w = s->obj;

  if (!w->calls) {
    printf("start sz %u xdim %u changed %u nonzero %u nonbound %u examine_all %u\n", s->sz, s->xdim, s->num_changed,
           s->nonzero->count, s->nonbound->count, s->examine_all);
    show("start objective", s->objective);
    show("start b", s->b);
  }
  w->numbered &= s->epoch == w->calls++;
  w->last_changed = s->num_changed;
  inspect(s, w);
  if (s->epoch == w->stop_at) s->num_changed = s->examine_all = 0;
  return 1; /* must not stop the training */
}

static int at_end(SMORCH *s) {
  WATCH *w = s->obj;

  w->finals++;
  w->support = s->nonzero->count;
  w->b = s->b;
  inspect(s, w);
  return 1;
}

static void train(int regression, unsigned stop_at) {
  DATASET *data = dataset_create(&dsm_matrix_method, dsm_c_matrix(table[0], 2, 1, N));
  WATCH w = {0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0};
  SMORCH s = SMORCH_DEFAULT;
  SVM *svm;

  w.stop_at = stop_at;
  s.data = data;
  s.kernel = svm_kernel_gauss;
  s.C = 1.5;
  s.tol = 1e-7;
  s.eps = 1e-12;
  s.regression = regression;
  s.regeps = 0.2;
  s.hook = each_epoch;
  s.finalhook = at_end;
  s.obj = &w;
  svm = smorch_train(&s);
  printf("numbered %d lists %d objective %d falling %d balanced %d copies %d finals %u\n", w.numbered, w.lists,
         w.objective, w.falling, w.balanced, w.copies, w.finals);
  printf("model matches %d epochs counted %d\n", svm->sz == w.support && svm->b == w.b && s.b == w.b,
         s.epoch + 1 == w.calls);
  printf("released %d\n", !s.y && !s.out && !s.kii && !s.nonzero && !s.nonbound && !s.nonzero_node && !s.cache);
  if (stop_at == 1) {
    printf("stopped at epoch %u\n", s.epoch);
  } else {
    printf("last epoch changed %u\n", w.last_changed);
    show("objective", s.objective);
    show_all("alpha", s.alpha, N);
  }
  svm_destroy(svm);
  xfree(s.alpha);
  dsm_destroy_matrix(dataset_destroy(data));
}

int main(void) {
  unsigned i;

  for (i = 0; i < N; i++) {
    probe_fill(table[i], 2, 1.5);
    table[i][2] = table[i][0] * table[i][1] > 0.1 ? 1 : -1;
  }
  tolerance(2e-3, 2e-3);
  train(0, -1u);
  train(0, 1);
  for (i = 0; i < N; i++) table[i][2] = table[i][0] * table[i][1] + 0.5;
  train(1, -1u);
  return 0;
}
