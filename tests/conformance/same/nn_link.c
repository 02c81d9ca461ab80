/* The link grammar, each net function's arity rules, and the order of the lists. */
#include <nodelib.h>

#include "probe.h"

static char *formats[] = {
    "0 -l-> 1", "0-->1", "0 - d - > ( 1 1 )", "(1 2)-q->2", "0 -e-> (1 0) # centres", "2 -l-> 0", "1 -l-> 1",
    "0 -s-> (1 0)", "0 -c-> (1 1)", "0 -k-> (2 0)", "0 -u-> 2", "0 -n-> 2", "(1 0) (1 1) -p-> 2", "0 0 -p-> 2",
    "0 -a-> (1 0) (1 1) 2", "(1 0) 0 (1 1) -a-> (1 2)", "(1, 0) -l-> 2",
    /* refused */
    "0 -> 1", "0 ---> 1", "0 -l> 1", "0 -linear-> 1", "0 -L-> 1", "0 -z-> 1", "0 -1-> 1", "-l-> 1", "0 -l->", "0 1",
    "0 -l-> (1)", "0 -l-> (1 0", "0 -l-> (1 0 0)", "0 -l-> 3", "0 -l-> (1 3)", "(7 0) -l-> 1", "x -l-> 1",
    "0 -l-> 1 -l-> 2", "0 2 -l-> 1", "0 -l-> 1 2", "0 2 -d-> 1", "0 -q-> 1 2", "0 2 -e-> 1", "0 -s-> 1", "0 -c-> 1",
    "0 -k-> 1", "0 -u-> 1", "0 -n-> 1", "0 0 -c-> 2", "0 -p-> 2", "0 0 0 -p-> 2", "0 (1 2) -p-> 2", "0 0 -p-> 1",
    "0 -a-> 1", "0 0 -a-> 2 2", "0 -a-> (1 0) (1 2)", "0 1 -a-> 2", NULL};

static void show_ends(const char *label, NN_LAYERLIST *list) {
  printf(" %s %u", label, nn_layerlist_len(list));
  for (; list; list = list->cdr) printf(" [%d,%d]", list->layer->idl, list->layer->ids);
}

static void show_links(NN *nn, const char *label, NN_LINKLIST *list) {
  unsigned k;
  printf(" %s %u :", label, nn_linklist_len(list));
  for (; list; list = list->cdr)
    for (k = 0; k < nn->numlinks; k++)
      if (nn->links[k] == list->link) printf(" %u", k);
}

static void show_part(NN *nn, NN_LAYER *part) {
  printf("[%d,%d]", part->idl, part->ids);
  show_links(nn, "in", part->in);
  show_links(nn, "out", part->out);
  printf("\n");
}

#define COPIES(l, f) (!!(l)->f + !!(l)->d##f + !!(l)->R##f + !!(l)->Rd##f)

int main(void) {
  NN *nn = nn_create("2 (2 2 3) 2");
  NN_LAYERLIST *layers;
  NN_LINKLIST *links;
  NN_LINK *l;
  unsigned i, j;

  ulog_threshold = ULOG_FATAL;
  for (i = 0; formats[i]; i++) {
    l = nn_link(nn, formats[i]);
    printf("<%s> links %u weights %u", l ? l->format : formats[i], nn->numlinks, nn->numweights);
    if (l) {
      printf(" %s last %d flag %d sizes %u %u %u %u", l->nfunc->name, l == nn->links[nn->numlinks - 1], l->need_grads,
             l->numin, l->numout, l->numaux, l->numweights);
      printf(" arrays %d %d %d %d %d %d", COPIES(l, A), COPIES(l, u), COPIES(l, v), COPIES(l, w), COPIES(l, a),
             COPIES(l, b));
      show_ends("from", l->source);
      show_ends("to", l->dest);
    }
    printf("\n");
  }
  printf("<%s>\n", nn_link(nn, "(%d %d) -%c-> %s", 1, 2, 'd', "2")->format);
  for (i = 0; i < nn->numlayers; i++) {
    show_part(nn, &nn->layers[i]);
    for (j = 0; j < nn->layers[i].numslabs; j++) show_part(nn, &nn->layers[i].slabs[j]);
  }

  layers = nn_layerlist_cons(&nn->layers[2], nn_layerlist_cons(&nn->layers[1].slabs[1], NULL));
  links = nn_linklist_cons(nn->links[4], nn_linklist_cons(nn->links[9], NULL));
  show_ends("own", layers);
  show_links(nn, "own", links);
  printf("\n");
  nn_layerlist_free(layers);
  nn_linklist_free(links);
  nn_layerlist_free(NULL);
  nn_linklist_free(NULL);
  nn_destroy(nn);
  return 0;
}
