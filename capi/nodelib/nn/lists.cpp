// Lists of layers and of links, for programs that write net functions.
#include "capi/nodelib/nn/link_arrays.h"
#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/report.h"

#include <utility>

using namespace nodal::nodelib;

namespace {

template <class Cell> Cell *cons(const char *function, const Cell &cell) {
  return guarded_pointer(function, [&] { return new (allocate_block(sizeof cell)) Cell(cell); });
}

template <class Cell> void release(Cell *list) {
  while (list) release_block(std::exchange(list, list->cdr));
}

} // namespace

unsigned nn_layerlist_len(NN_LAYERLIST *list) { return length(list); }
NN_LAYERLIST *nn_layerlist_cons(NN_LAYER *layer, NN_LAYERLIST *cdr) {
  return cons<NN_LAYERLIST>(__func__, {layer, cdr});
}
void nn_layerlist_free(NN_LAYERLIST *list) { release(list); }

unsigned nn_linklist_len(NN_LINKLIST *list) { return length(list); }
NN_LINKLIST *nn_linklist_cons(NN_LINK *link, NN_LINKLIST *cdr) { return cons<NN_LINKLIST>(__func__, {link, cdr}); }
void nn_linklist_free(NN_LINKLIST *list) { release(list); }
