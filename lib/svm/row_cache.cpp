// Least-recently-used replacement over the slots of one block of memory.
#include "lib/svm/row_cache.h"

#include "lib/svm/kernel_matrix.h"

#include <algorithm>
#include <utility>

namespace nodal::svm {

RowCache::RowCache(size_t points, size_t capacity) : entry_of_(points) {
  const size_t rows = std::max<size_t>(2, std::min(points, capacity / whole_cache_lines(points)));
  memory_ = storage_.vector(rows * whole_cache_lines(points));
  reset();
}

RowCache::Lookup RowCache::lookup(size_t point) {
  auto &entry = entry_of_[point];
  const bool found = entry != entries_.end();
  if (!found && entries_.size() < slots_.rows) {
    entry = entries_.insert(entries_.begin(), {point, entries_.size()});
  } else if (!found) {
    entry = std::prev(entries_.end());
    entry_of_[entry->point] = entries_.end();
    entry->point = point;
  }
  entries_.splice(entries_.begin(), entries_, entry);
  return {slots_.row(entry->slot), found};
}

void RowCache::narrow(std::span<const size_t> dropped_points, std::span<const size_t> columns) {
  std::vector<Entry *> by_slot(entries_.size());
  for (const size_t point : dropped_points)
    if (entry_of_[point] != entries_.end()) entries_.erase(std::exchange(entry_of_[point], entries_.end()));
  for (Entry &entry : entries_) by_slot[entry.slot] = &entry;
  std::erase(by_slot, nullptr);

  // Taken in the order of their addresses, values only move down, onto ones that have already been read.
  const Matrix before = std::exchange(slots_, slots_of_width(columns.size()));
  for (size_t slot = 0; slot < by_slot.size(); slot++) {
    const ConstVector row = before.row(std::exchange(by_slot[slot]->slot, slot));
    for (size_t p = 0; p < columns.size(); p++) slots_(slot, p) = row[columns[p]];
  }
}

void RowCache::reset() {
  entries_.clear();
  std::fill(entry_of_.begin(), entry_of_.end(), entries_.end());
  slots_ = slots_of_width(entry_of_.size());
}

Matrix RowCache::slots_of_width(size_t width) const {
  return {memory_.data(), memory_.size() / whole_cache_lines(width), width, whole_cache_lines(width)};
}

} // namespace nodal::svm
