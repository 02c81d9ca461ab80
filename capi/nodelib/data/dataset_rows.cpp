// Recognises the built-in kinds of data set, and reads any set in blocks.
#include "capi/nodelib/data/dataset_rows.h"

#include "capi/nodelib/data/kind.h"

namespace nodal::nodelib {
namespace {

// Judged by the functions and not by the table's address, since programs copy and alter the exported tables.
const Kind *kind_of(const DATASET *set) {
  static constexpr const Kind *kinds[] = {&matrix_kind,  &series_kind, &subset_kind, &dblptr_kind,
                                          &isubset_kind, &union_kind,  &file_kind,   &fifo_kind};
  const DATASET_METHOD &theirs = method_of(set);
  for (const Kind *kind : kinds) {
    const DATASET_METHOD &ours = kind->method;
    if (theirs.x == ours.x && theirs.y == ours.y && theirs.size == ours.size && theirs.x_size == ours.x_size &&
        theirs.y_size == ours.y_size)
      return kind;
  }
  return nullptr;
}

// Absent unless the set holds these patterns as a matrix.
ConstMatrix in_place(const DATASET *set, Side side, size_t first, size_t count, size_t width) {
  const ConstMatrix all = view_of(set, side);
  if (!all || first + count > all.rows || width > all.cols) return {};
  return all.row_block(first, count).col_block(0, width);
}

template <class Pattern> void copy_side(const DATASET *set, Side side, const Pattern &pattern, const Matrix &to) {
  constexpr size_t batch = 256;
  Pick picks[batch];
  for (size_t done = 0; done < to.rows && to.cols > 0; done += batch) {
    const size_t count = std::min(batch, to.rows - done);
    for (size_t i = 0; i < count; i++) picks[i] = {pattern(done + i), &to(done + i, 0)};
    copy_vectors(set, side, {picks, count}, to.cols);
  }
}

} // namespace

bool runs_program_code(const DATASET *set) {
  const Kind *kind = kind_of(set);
  return !kind || kind->runs_program_code(set->instance);
}

ConstMatrix view_of(const DATASET *set, Side side) {
  const Kind *kind = kind_of(set);
  return kind ? kind->view(set->instance, side) : ConstMatrix();
}

void copy_vectors(const DATASET *set, Side side, std::span<Pick> picks, size_t width) {
  if (const size_t held = width_of(set, side); held < width)
    fail(Fault::argument, "a data set has vectors of width %zu where %zu is needed", held, width);
  const size_t size = size_of(set);
  for (const Pick &pick : picks) check_pattern(pick.pattern, size);

  if (const ConstMatrix all = view_of(set, side))
    for (const Pick &pick : picks) deliver(&all(pick.pattern, 0), pick, width);
  else if (const Kind *kind = kind_of(set))
    kind->copy(set->instance, side, picks, width);
  else
    for (const Pick &pick : picks) deliver(vector_of(set, side, pick.pattern), pick, width);
}

DatasetRows::DatasetRows(const DATASET *set, Targets targets)
    : set_(set), size_(size_of(set)), inputs_(width_of(set, Side::x)),
      targets_(targets == Targets::wanted ? width_of(set, Side::y) : 0),
      runs_program_code_(nodelib::runs_program_code(set)) {}

// Copies whichever sides of `rows` are absent. Row i is pattern(i) of the set.
template <class Pattern>
Rows DatasetRows::complete(Rows rows, size_t count, const Pattern &pattern, Buffer &room) const {
  const size_t x_cols = rows.x ? 0 : inputs_, y_cols = rows.targets ? 0 : targets_;
  double *const space = room.matrix(count, x_cols + y_cols).data;
  const Matrix x(space, count, x_cols), y(space + count * x_cols, count, y_cols);
  if (runs_program_code_) {
    for (size_t i = 0; i < count; i++) {
      const size_t number = pattern(i);
      check_pattern(number, size_);
      if (x_cols) deliver(vector_of(set_, Side::x, number), {number, &x(i, 0)}, x_cols);
      if (y_cols) deliver(vector_of(set_, Side::y, number), {number, &y(i, 0)}, y_cols);
    }
  } else {
    copy_side(set_, Side::x, pattern, x);
    copy_side(set_, Side::y, pattern, y);
  }
  if (!rows.x) rows.x = x;
  if (y_cols) rows.targets = y;
  return rows;
}

Rows DatasetRows::fetch(size_t first, size_t count, Buffer &room) const {
  Rows rows;
  if (!runs_program_code_) {
    rows.x = in_place(set_, Side::x, first, count, inputs_);
    if (targets_) rows.targets = in_place(set_, Side::y, first, count, targets_);
    if (rows.x && (rows.targets || !targets_)) return rows;
  }
  return complete(rows, count, [first](size_t i) { return first + i; }, room);
}

Rows DatasetRows::gather(std::span<const unsigned> patterns, Buffer &room) const {
  return complete({}, patterns.size(), [patterns](size_t i) { return patterns[i]; }, room);
}

Rows DatasetRows::gather(std::span<const size_t> patterns, Buffer &room) const {
  return complete({}, patterns.size(), [patterns](size_t i) { return patterns[i]; }, room);
}

} // namespace nodal::nodelib
