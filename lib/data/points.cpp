// Reads the finite inputs of a row source.
#include "lib/data/points.h"

#include "lib/linalg/elementwise.h"

#include <algorithm>
#include <cmath>

namespace nodal {
namespace {

constexpr size_t block_size = 256;

bool is_finite(ConstVector point) {
  bool finite = true;
  for (const double value : point) finite &= std::isfinite(value);
  return finite;
}

} // namespace

ConstMatrix finite_points(const RowSource &source, Buffer &room) {
  if (source.size() == 0) return {nullptr, 0, source.inputs()};
  const ConstMatrix all = source.fetch(0, source.size(), room).x;
  size_t leading = 0;
  while (leading < all.rows && is_finite(all.row(leading))) leading++;
  if (leading == all.rows) return all;

  Buffer kept_room;
  const Matrix kept = kept_room.matrix(all.rows, all.cols);
  size_t count = 0;
  for (size_t i = 0; i < all.rows; i++)
    if (is_finite(all.row(i))) std::copy_n(&all(i, 0), all.cols, &kept(count++, 0));
  room = std::move(kept_room);
  return kept.row_block(0, count);
}

void visit_finite_points(const RowSource &source, FunctionRef<void(const Matrix &)> visit) {
  Buffer rooms[2];
  for (size_t first = 0, size = source.size(); first < size; first += block_size) {
    const ConstMatrix rows = source.fetch(first, std::min(block_size, size - first), rooms[0]).x;
    const Matrix block = rooms[1].matrix(rows.cols, rows.rows);
    size_t count = rows.rows;
    if (!transpose(block, rows)) {
      count = 0;
      for (size_t i = 0; i < rows.rows; i++)
        if (is_finite(rows.row(i))) copy(block.col_block(count++, 1), as_column(rows.row(i)));
    }
    if (count) visit(block.col_block(0, count));
  }
}

} // namespace nodal
