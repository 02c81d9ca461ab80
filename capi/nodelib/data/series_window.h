// Where the patterns of a series lie in its stream.
#pragma once

#include "capi/nodelib/data/kind.h"
#include "capi/nodelib/support/array_storage.h"

#include <climits>
#include <cstdint>
#include <nodelib/series.h>

namespace nodal::nodelib {

inline Vector stream_of(const SERIES &series) { return elements_of<double>(*series.data); }

// The values that one side of a pattern takes from the stream.
class Taps {
public:
  Taps(unsigned width, unsigned delta, const unsigned *lags) : width_(width), delta_(delta), lags_(lags) {
    if (width <= 1)
      span_ = width;
    else if (lags)
      span_ = size_t{1} + *std::max_element(lags, lags + width - 1);
    else
      span_ = std::min(1 + (width_ - 1) * delta_, beyond_any_stream);
  }

  size_t width() const { return width_; }
  size_t span() const { return span_; }
  bool contiguous() const { return width_ <= 1 || (!lags_ && delta_ == 1); }

  // From the start of the span. A list of lags counts back from its end.
  size_t position(size_t component) const {
    return lags_ ? span_ - 1 - (component ? lags_[component - 1] : 0) : component * delta_;
  }

  void copy(const double *start, double *to, size_t count) const {
    for (size_t j = 0; j < count; j++) to[j] = start[position(j)];
  }

private:
  static constexpr size_t beyond_any_stream = size_t{1} << 40; // and low enough that no sum of spans overflows
  size_t width_, delta_, span_;
  const unsigned *lags_;
};

// Made afresh for each call, since programs change the fields and the stream without notice.
class Window {
public:
  explicit Window(const SERIES &series)
      : x_(series.x_width, series.x_delta, series.var_x_deltas),
        y_(series.y_width, series.y_delta, series.var_y_deltas),
        y_start_(static_cast<int64_t>(x_.span()) - 1 + series.offset), step_(series.step), stream_(stream_of(series)) {}

  const Taps &taps(Side side) const { return side == Side::x ? x_ : y_; }
  size_t pattern_size() const { return std::max<int64_t>(x_.span(), y_start_ + static_cast<int64_t>(y_.span())); }

  bool valid() const { return step_ >= 1 && (y_.width() == 0 || y_start_ >= 0); }

  // These throw if the window is invalid.
  size_t count() const {
    check();
    if (stream_.size() < pattern_size()) return 0;
    return std::min<size_t>((stream_.size() - pattern_size()) / step_ + 1, UINT_MAX);
  }

  // The start of that side's span.
  double *start(Side side, size_t pattern) const {
    check();
    if (pattern * step_ + pattern_size() > stream_.size()) check_pattern(pattern, count()); // divides only on failure
    return stream_.data() + pattern * step_ + (side == Side::y && y_.width() ? y_start_ : 0);
  }

  double &element(Side side, size_t pattern, size_t component) const {
    if (component >= taps(side).width())
      fail(Fault::argument, "there is no component %zu in a vector of %zu", component, taps(side).width());
    return start(side, pattern)[taps(side).position(component)];
  }

private:
  void check() const {
    if (valid()) return;
    if (step_ < 1) fail(Fault::argument, "the step of the series is %d, and must be at least 1", step_);
    fail(Fault::argument, "the offset of the series puts the targets before the inputs");
  }

  Taps x_, y_;
  int64_t y_start_;
  int step_;
  Vector stream_;
};

} // namespace nodal::nodelib
