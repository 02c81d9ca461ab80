// Arrays of pointers to nodes: gnn_node_vector_*.
#include "capi/gnn/nodes/node.h"

#include <utility>

using namespace nodal::gnn;

namespace {

size_t size_of(const gnn_node_vector *v) { return required("the node vector", v).size; }

size_t common_size(const gnn_node_vector *v, const gnn_node_vector *w) {
  require(size_of(v) == size_of(w), "the node vectors differ in size");
  return v->size;
}

gnn_node *&slot(const gnn_node_vector *v, size_t i) {
  index_arg("the index", i, size_of(v));
  return v->data[i * v->stride];
}

gnn_node_vector *new_slots(size_t size) {
  Allocated<gnn_node *> data(allocate<gnn_node *>(size_arg("the size", size)));
  auto *v = allocate<gnn_node_vector>();
  *v = {size, 1, size, data.release(), 1};
  return v;
}

void free_slots(gnn_node_vector *v) {
  if (v && v->owner) std::free(v->data);
  std::free(v);
}

void copy_slots(gnn_node_vector *to, const gnn_node_vector *from) {
  for (size_t i = 0; i < common_size(to, from); i++) slot(to, i) = slot(from, i);
}

size_t count_nodes(const gnn_node_vector *v) {
  size_t count = 0;
  for (size_t i = 0; i < size_of(v); i++) count += slot(v, i) != nullptr;
  return count;
}

// Leaves each root in its first slot only. It needs no memory: meanwhile, one that has been seen is its own parent.
void drop_repeats(const gnn_node_vector *v) {
  for (size_t i = 0; i < v->size; i++)
    if (gnn_node *node = slot(v, i); node && std::exchange(node->super, node)) slot(v, i) = nullptr;
  for (size_t i = 0; i < v->size; i++)
    if (gnn_node *node = slot(v, i)) node->super = nullptr;
}

gnn_node_vector_view subvector(const char *function, const gnn_node_vector *v, size_t i, size_t stride, size_t n) {
  return guarded(function, gnn_node_vector_view{}, [&] {
    size_t last = (size_arg("n", n) - 1) * size_arg("the stride", stride);
    gnn_node **first = &slot(v, i);
    require(last < v->size - i, "the view would run past the end of the node vector");
    return gnn_node_vector_view{{n, stride * v->stride, last * v->stride + 1, first, 0}};
  });
}

} // namespace

gnn_node_vector *gnn_node_vector_new(size_t size) {
  return guarded(__func__, nullptr, [&] { return new_slots(size); });
}

gnn_node_vector *gnn_node_vector_dup(gnn_node_vector *v) {
  return guarded(__func__, nullptr, [&] {
    gnn_node_vector *twin = new_slots(size_of(v));
    copy_slots(twin, v);
    return twin;
  });
}

void gnn_node_vector_free(gnn_node_vector *v) { free_slots(v); }

void gnn_node_vector_destroy_all(gnn_node_vector *v) {
  if (!v) return;
  guarded(__func__, [&] {
    for (size_t i = 0; i < v->size; i++) require(!slot(v, i) || !slot(v, i)->super, "a node belongs to its parent");
    drop_repeats(v);
    for (size_t i = 0; i < v->size; i++)
      if (gnn_node *node = slot(v, i)) destroy_tree(*node);
    free_slots(v);
  });
}

gnn_node *gnn_node_vector_get(gnn_node_vector *v, size_t i) {
  return guarded(__func__, nullptr, [&] { return slot(v, i); });
}

int gnn_node_vector_set(gnn_node_vector *v, size_t i, gnn_node *n) {
  return guarded(__func__, [&] { slot(v, i) = n; });
}

int gnn_node_vector_isnull(gnn_node_vector *v) {
  return guarded(__func__, 0, [&] { return int{count_nodes(v) == 0}; });
}

size_t gnn_node_vector_count_nodes(gnn_node_vector *v) {
  return guarded(__func__, 0, [&] { return count_nodes(v); });
}

int gnn_node_vector_copy(gnn_node_vector *v, const gnn_node_vector *w) {
  return guarded(__func__, [&] { copy_slots(v, w); });
}

int gnn_node_vector_swap(gnn_node_vector *v, gnn_node_vector *w) {
  return guarded(__func__, [&] {
    for (size_t i = 0; i < common_size(v, w); i++) std::swap(slot(v, i), slot(w, i));
  });
}

int gnn_node_vector_swap_elements(gnn_node_vector *v, size_t i, size_t j) {
  return guarded(__func__, [&] { std::swap(slot(v, i), slot(v, j)); });
}

int gnn_node_vector_reverse(gnn_node_vector *v) {
  return guarded(__func__, [&] {
    for (size_t i = 0; i < size_of(v) / 2; i++) std::swap(slot(v, i), slot(v, v->size - 1 - i));
  });
}

gnn_node_vector_view gnn_node_vector_subvector(gnn_node_vector *v, size_t i, size_t n) {
  return subvector(__func__, v, i, 1, n);
}

gnn_node_vector_view gnn_node_vector_subvector_with_stride(gnn_node_vector *v, size_t i, size_t stride, size_t n) {
  return subvector(__func__, v, i, stride, n);
}
