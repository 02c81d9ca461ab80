// Finds a data set's patterns in memory, or else asks for them.
#include "capi/gnn/training/pattern_rows.h"

#include <algorithm>

namespace nodal::gnn {
namespace {

const gnn_dataset_view &view_of(const gnn_dataset *set) { return *reinterpret_cast<const gnn_dataset_view *>(set); }
const gnn_random_order &order_of(const gnn_dataset *set) { return *reinterpret_cast<const gnn_random_order *>(set); }

bool masks_non_finite_input(const Rows &rows) {
  for (size_t i = 0; rows.weights && i < rows.size(); i++)
    if (rows.weights(i, 0) == 0)
      for (double value : rows.x.row(i))
        if (!std::isfinite(value)) return true;
  return false;
}

} // namespace

PatternRows::PatternRows(gnn_dataset &set, Range range, const ScaledLoss &loss, bool remembered)
    : set_(set), range_(range), loss_(loss), remembered_(remembered) {
  const gnn_dataset *bottom = &set;
  while (bottom->get == get_from_view || bottom->get == get_from_order) {
    shuffled_ |= bottom->get == get_from_order;
    bottom = bottom->get == get_from_view ? view_of(bottom).data : order_of(bottom).data;
  }
  if (bottom->get != get_from_inputs) return;

  const auto &simple = *reinterpret_cast<const gnn_simple_set *>(bottom);
  auto &[x, t, weights] = memory_;
  x = samples_in_memory(*simple.inputs);
  t = samples_in_memory(*simple.outputs);
  if (simple.weights) weights = samples_in_memory(*simple.weights);
  if (weights.rows == 1) weights = {weights.data, x.rows, weights.cols, 0};
  in_memory_ = x.cols == set.n && t.cols == set.m && t.rows == x.rows &&
               (!simple.weights || (weights.rows == x.rows && weights.cols == 1));
}

size_t PatternRows::row_in_memory(size_t k) const {
  for (const gnn_dataset *set = &set_; set->get != get_from_inputs;)
    if (set->get == get_from_view)
      k = source_index(view_of(set), k), set = view_of(set).data;
    else
      k = source_index(order_of(set), k), set = order_of(set).data;
  return index_arg("the pattern", k, memory_.size());
}

Rows PatternRows::in_place(size_t first, size_t count) const {
  size_t start = row_in_memory(first);
  size_t step = count > 1 ? (row_in_memory(first + count - 1) - start) / (count - 1) : 1;
  Rows rows = memory_.block(start, count);
  for (ConstMatrix *part : {&rows.x, &rows.targets, &rows.weights}) part->stride *= step;
  return rows;
}

Rows PatternRows::gathered(size_t first, size_t count, Buffer &room) const {
  size_t n = set_.n, m = set_.m;
  Matrix all = room.matrix(count, n + m + 1);
  Matrix x = all.col_block(0, n), t = all.col_block(n, m), weights = all.col_block(n + m, 1);
  bool weighted = false;
  for (size_t i = 0; i < count; i++) {
    if (in_memory_) {
      size_t row = row_in_memory(first + i);
      std::copy_n(&memory_.x(row, 0), n, &x(i, 0));
      std::copy_n(&memory_.targets(row, 0), m, &t(i, 0));
      weights(i, 0) = memory_.weights ? memory_.weights(row, 0) : 1;
    } else {
      Pattern lent = pattern(set_, first + i);
      copy_to_row(x.row(i), *lent.x);
      copy_to_row(t.row(i), *lent.t);
      weights(i, 0) = lent.weight;
    }
    if (weights(i, 0) == 0 && !remembered_) std::fill_n(&x(i, 0), n, 0.0);
    weighted |= weights(i, 0) != 1;
  }
  return {x, t, weighted ? weights : Matrix()};
}

Rows PatternRows::fetch(size_t first, size_t count, Buffer &room) const {
  first += range_.first;
  Rows rows = in_memory_ && (!shuffled_ || count == 1) ? in_place(first, count) : gathered(first, count, room);
  if (in_memory_ && masks_non_finite_input(rows)) rows = gathered(first, count, room);
  if (rows.weights)
    for (size_t i = 0; i < count; i++) check_weight(rows.weights(i, 0), first + i);
  loss_.check(rows.targets);
  return rows;
}

} // namespace nodal::gnn
