// Row-major views of doubles, and aligned storage to view.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace nodal {

using std::size_t;
using Vector = std::span<double>;
using ConstVector = std::span<const double>;

// Rows of a view that is only read may overlap, as the windows of a time series do.
template <class T> struct View {
  T *data = nullptr;
  size_t rows = 0, cols = 0, stride = 0;

  constexpr View() = default;
  constexpr View(T *data, size_t rows, size_t cols, size_t stride)
      : data(data), rows(rows), cols(cols), stride(stride) {}
  constexpr View(T *data, size_t rows, size_t cols) : View(data, rows, cols, cols) {}
  template <class Mutable>
    requires std::is_same_v<const Mutable, T>
  constexpr View(const View<Mutable> &other) : View(other.data, other.rows, other.cols, other.stride) {}

  // False for the default view, which stands for an operand that is absent.
  explicit operator bool() const { return data != nullptr; }
  bool contiguous() const { return stride == cols || rows <= 1; }

  T &operator()(size_t i, size_t j) const { return data[i * stride + j]; }
  std::span<T> row(size_t i) const { return {data + i * stride, cols}; }

  // Parts of an absent view are absent.
  View row_block(size_t first, size_t count) const { return {at(first * stride), count, cols, stride}; }
  View col_block(size_t first, size_t count) const { return {at(first), rows, count, stride}; }
  View reshaped(size_t new_rows, size_t new_cols) const { return {data, new_rows, new_cols}; } // if contiguous

private:
  T *at(size_t offset) const { return data ? data + offset : nullptr; }
};

using Matrix = View<double>;
using ConstMatrix = View<const double>;

template <class Range> auto as_column(Range &&values) { return View(std::data(values), std::size(values), 1); }
template <class Range> auto as_row(Range &&values) { return View(std::data(values), 1, std::size(values)); }

// Whether a result replaces what its destination holds or is added to it.
enum class Write : bool { replace, add };

// Uninitialised storage that starts on a cache line and is kept from one use to the next.
class Buffer {
public:
  // Growing loses the contents.
  Matrix matrix(size_t rows, size_t cols) {
    if (cols && rows > max_size / cols) throw std::bad_alloc();
    if (!data_ || rows * cols > capacity_) {
      data_.reset(static_cast<double *>(::operator new(rows * cols * sizeof(double), alignment)));
      capacity_ = rows * cols;
    }
    return {data_.get(), rows, cols};
  }
  Vector vector(size_t size) { return matrix(1, size).row(0); }

private:
  static constexpr std::align_val_t alignment{64};
  static constexpr size_t max_size = size_t{1} << (8 * sizeof(size_t) - 5);
  struct Release {
    void operator()(double *data) const { ::operator delete(data, alignment); }
  };
  std::unique_ptr<double, Release> data_;
  size_t capacity_ = 0;
};

} // namespace nodal
