#include "lib/model/samples.h"

#include "lib/base/format.h"

#include <algorithm>
#include <cmath>

namespace nodal {
namespace {

bool is_missing(double target) { return std::isnan(target); }

[[noreturn]] void refuse(const char *name, size_t row, size_t column, double value) {
  fail(Fault::argument, "%s has %s at row %zu, column %zu (counting from 0)", name,
       std::isnan(value) ? "a NaN" : "an infinity", row, column);
}

void check_probabilities(ConstVector targets, const char *name, size_t row) {
  double sum = 0;
  for (const double target : targets) sum += target >= 0 ? target : HUGE_VAL;
  if (std::abs(sum - 1) > 1e-4)
    fail(Fault::argument, "softmax needs probabilities that add up to 1, unlike row %zu of %s (counting from 0)", row,
         name);
}

constexpr size_t most_copied = size_t{4} << 20; // values, so 32 MB

} // namespace

void check_finite(const ConstMatrix &values, const char *name) {
  for (size_t row = 0; row < values.rows; row++)
    for (size_t i = 0; i < values.cols; i++)
      if (!std::isfinite(values(row, i))) refuse(name, row, i, values(row, i));
}

std::vector<size_t> usable_rows(const ModelState &state, const Rows &rows, const char *kind) {
  if (rows.x.cols != state.inputs() || rows.targets.cols != state.outputs())
    fail(Fault::argument, "the %srows have %zu inputs and %zu targets, but the model has %zu inputs and %zu outputs",
         kind, rows.x.cols, rows.targets.cols, state.inputs(), state.outputs());
  if (rows.weights && rows.weights.rows != rows.size())
    fail(Fault::argument, "there are %zu row weights for %zu rows", rows.weights.rows, rows.size());
  check_finite(rows.x, format("%sx", kind).c_str());

  const std::string name = format("%stargets", kind);
  std::vector<size_t> usable;
  for (size_t row = 0; row < rows.size(); row++) {
    const ConstVector targets = rows.targets.row(row);
    for (size_t k = 0; k < targets.size(); k++)
      if (std::isinf(targets[k])) refuse(name.c_str(), row, k, targets[k]);
    if (state.softmax ? std::ranges::any_of(targets, is_missing) : std::ranges::all_of(targets, is_missing)) continue;
    if (state.softmax) check_probabilities(targets, name.c_str(), row);
    if (!rows.weights || rows.weights(row, 0) > 0) usable.push_back(row);
  }
  if (usable.empty()) fail(Fault::argument, "no %srow has both a target and a weight above 0", kind);
  return usable;
}

std::vector<Scale> measure_scales(const ConstMatrix &values, const ConstMatrix &weights,
                                  std::span<const size_t> chosen) {
  // Sums are in units of the largest magnitude, so that no square overflows or vanishes.
  struct Column {
    double unit = 1e-300, weight = 0, mean = 0, squares = 0;
  };
  std::vector<Column> columns(values.cols);
  double heaviest = 0;
  for (const size_t row : chosen) {
    heaviest = std::max(heaviest, weights ? weights(row, 0) : 1);
    for (size_t i = 0; i < values.cols; i++) columns[i].unit = std::max(columns[i].unit, std::abs(values(row, i)));
  }
  for (const size_t row : chosen) {
    const double weight = weights ? weights(row, 0) / heaviest : 1;
    for (size_t i = 0; i < values.cols; i++) {
      if (is_missing(values(row, i)) || weight == 0) continue;
      Column &column = columns[i];
      const double value = values(row, i) / column.unit, miss = value - column.mean;
      column.weight += weight;
      column.mean += miss * (weight / column.weight);
      column.squares += weight * miss * (value - column.mean);
    }
  }
  std::vector<Scale> scales;
  for (const Column &column : columns) {
    // A column that varies only by rounding error is constant.
    const double spread = std::sqrt(column.squares / column.weight);
    const bool varies = spread > 1e-15 && spread * column.unit > 1e-300;
    scales.push_back({column.mean * column.unit, varies ? spread * column.unit : 0});
  }
  return scales;
}

Samples::Samples(const ModelState &state, const Rows &rows, std::span<const size_t> chosen, Buffer &room)
    : rows_(rows), state_(&state), chosen_(chosen) {
  if (rows.weights) {
    heaviest_ = mean_share_ = 0;
    for (const size_t row : chosen) heaviest_ = std::max(heaviest_, rows.weights(row, 0));
    for (const size_t row : chosen) mean_share_ += rows.weights(row, 0) / heaviest_;
    mean_share_ /= static_cast<double>(chosen.size());
  }
  if (chosen.size() * (inputs() + targets() + 1) <= most_copied) *this = Samples(fetch(0, chosen.size(), room));
}

template <class Number> Rows Samples::copy_out(size_t count, const Number &number, Buffer &room) const {
  double *next = room.matrix(count + 2, inputs() + targets() + 1).data; // two spare rows for the scales
  const auto row_at = [&](size_t i) { return state_ ? chosen_[number(i)] : number(i); };
  const auto copy_part = [&](const ConstMatrix &from) {
    const Matrix to(from ? next : nullptr, count, from.cols);
    // Shuffled rows are scattered, so all are asked for before any is waited for.
    for (size_t i = 0; from && state_ && i < count; i++)
      for (size_t j = 0; j < std::min<size_t>(from.cols, 64); j += 8) __builtin_prefetch(&from(row_at(i), j));
    for (size_t i = 0; from && i < count; i++) next = std::copy_n(&from(row_at(i), 0), from.cols, next);
    return to;
  };
  const Matrix x = copy_part(rows_.x), targets = copy_part(rows_.targets), weights = copy_part(rows_.weights);
  if (!state_) return {x, targets, weights};

  for (const auto &[values, scales] : {std::pair(x, &state_->input_scales), {targets, &state_->target_scales}}) {
    const Matrix centres(next, 1, values.cols), factors(next + values.cols, 1, values.cols);
    for (size_t i = 0; i < values.cols; i++) centres(0, i) = (*scales)[i].centre, factors(0, i) = (*scales)[i].factor();
    add(values, centres, -1);
    multiply_elements(values, 1, values, factors, Write::replace);
  }
  for (size_t row = 0; weights && row < count; row++) weights(row, 0) = weights(row, 0) / heaviest_ / mean_share_;
  return {x, targets, weights};
}

Rows Samples::fetch(size_t first, size_t count, Buffer &room) const {
  return state_ ? copy_out(count, [first](size_t i) { return first + i; }, room) : rows_.block(first, count);
}

Rows Samples::gather(std::span<const size_t> numbers, Buffer &room) const {
  return copy_out(numbers.size(), [numbers](size_t i) { return numbers[i]; }, room);
}

Samples Samples::block(size_t first, size_t count) const {
  Samples part = *this;
  if (state_)
    part.chosen_ = chosen_.subspan(first, count);
  else
    part.rows_ = rows_.block(first, count);
  return part;
}

} // namespace nodal
