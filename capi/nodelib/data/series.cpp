// series.h: a stream of numbers, served as patterns, summarised, read and written.
#include "capi/nodelib/data/series_window.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"
#include "lib/text/table.h"

#include <cmath>
#include <numeric>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

struct Series : SERIES {
  Series() : SERIES{1, 1, 1, 1, 1, 1, nullptr, {}, nullptr, nullptr} { data = stream.get(); }

  OwnedArray stream = create_array(sizeof(double));
  Buffer x, y; // for a vector whose values are not adjacent in the stream
};

Series &checked(SERIES *series) { return static_cast<Series &>(*non_null(series, "the series")); }

struct SeriesSet {
  Series &self;

  size_t size() const { return Window(self).count(); }
  size_t width(Side side) const { return side == Side::x ? self.x_width : self.y_width; }
  bool runs_program_code() const { return !Window(self).valid(); } // size() then reports, and so may call a hook

  double *vector(Side side, size_t pattern) const {
    const Window window(self);
    double *const start = window.start(side, pattern);
    if (window.taps(side).contiguous()) return start;
    double *const values = (side == Side::x ? self.x : self.y).vector(width(side)).data();
    window.taps(side).copy(start, values, width(side));
    return values;
  }

  ConstMatrix view(Side side) const {
    const Window window(self);
    const size_t count = window.taps(side).contiguous() ? window.count() : 0;
    return count ? ConstMatrix(window.start(side, 0), count, width(side), self.step) : ConstMatrix();
  }

  void copy(Side side, std::span<Pick> picks, size_t width) const {
    const Window window(self);
    const double *const first = window.start(side, 0);
    for (const Pick &pick : picks) window.taps(side).copy(first + pick.pattern * self.step, pick.to, width);
  }
};

double mean_about(ConstVector values, double origin) {
  double sum = 0;
  for (const double value : values) sum += value - origin;
  return values.empty() ? NAN : sum / static_cast<double>(values.size());
}

// Measuring from one of the values keeps a large mean from swamping a small spread.
double deviation(ConstVector values) {
  if (values.empty()) return NAN;
  const double origin = values.front(), mean = mean_about(values, origin);
  double sum = 0;
  for (const double value : values) sum += (value - origin - mean) * (value - origin - mean);
  return std::sqrt(sum / static_cast<double>(values.size()));
}

// The comparison is false for NaN, so those are passed over.
template <class Beats> double extreme(ConstVector values, double if_none, Beats beats) {
  const auto first = std::find_if(values.begin(), values.end(), [](double value) { return !std::isnan(value); });
  if (first == values.end()) return if_none;
  return std::accumulate(first, values.end(), *first,
                         [&](double best, double value) { return beats(value, best) ? value : best; });
}

SERIES *series_from(const Table &table, const char *function) {
  auto series = std::make_unique<Series>();
  append_elements(*series->data, table.values.data(), table.values.size());
  for (const std::string *flaw : {&table.missing, &table.ragged})
    if (!flaw->empty()) report(Level::warning, function, flaw->c_str());
  return series.release();
}

// Whether "%f" reads back as the same double, found without printing it. From 2^33 on, doubles are more than a
// millionth apart. Below that, the count of millionths is an exact integer, and dividing it rounds just as strtod does.
bool six_decimals_suffice(double value) {
  if (!(std::fabs(value) < 0x1p33)) return true;
  const double whole = std::trunc(value);
  return (whole * 1e6 + std::round((value - whole) * 1e6)) / 1e6 == value;
}

void write_patterns(const SERIES &series, FILE *file) {
  const Window window(series);
  const size_t count = window.count();
  const CLocale locale;
  std::fprintf(file, "# num = %zu, xsz = %u, ysz = %u\n", count, series.x_width, series.y_width);
  for (size_t pattern = 0; pattern < count && !std::ferror(file); pattern++)
    for (const Side side : {Side::x, Side::y})
      for (size_t j = 0; j < window.taps(side).width(); j++) {
        const double value = window.element(side, pattern, j);
        std::fprintf(file, six_decimals_suffice(value) ? "%f\n" : "%.17g\n", value);
      }
}

} // namespace

constexpr Kind nodelib::series_kind = KindOf<SeriesSet>::make();
constinit DATASET_METHOD dsm_series_method = series_kind.method;

SERIES *series_create() {
  return guarded_pointer(__func__, [] { return new Series; });
}

void series_destroy(SERIES *ser) { delete static_cast<Series *>(ser); }

void series_clear(SERIES *ser) {
  guarded(__func__, [&] { array_clear(checked(ser).data); });
}

void series_reinitiate(SERIES *) {} // nothing derived from the fields outlives a call

void series_append_val(SERIES *ser, double data) {
  guarded(__func__, [&] { append_element(*checked(ser).data, data); });
}

void series_append_pat(SERIES *ser, double *data, unsigned sz) {
  guarded(__func__, [&] {
    if (sz > 0) append_elements(*checked(ser).data, non_null(data, "the pattern"), sz);
  });
}

unsigned series_get_num_pat(SERIES *ser) {
  return guarded(__func__, 0U, [&] { return Window(checked(ser)).count(); });
}

unsigned series_get_pat_size(SERIES *ser) {
  return guarded(__func__, 0U, [&] { return std::min<size_t>(Window(checked(ser)).pattern_size(), UINT_MAX); });
}

double *series_get_x_pat(SERIES *ser, unsigned index) {
  return guarded_pointer(__func__, [&] { return SeriesSet{checked(ser)}.vector(Side::x, index); });
}

double *series_get_y_pat(SERIES *ser, unsigned index) {
  return guarded_pointer(__func__, [&] { return SeriesSet{checked(ser)}.vector(Side::y, index); });
}

double series_get_x(SERIES *ser, unsigned index, unsigned which) {
  return guarded(__func__, 0.0, [&] { return Window(checked(ser)).element(Side::x, index, which); });
}

double series_get_y(SERIES *ser, unsigned index, unsigned which) {
  return guarded(__func__, 0.0, [&] { return Window(checked(ser)).element(Side::y, index, which); });
}

int series_set_x(SERIES *ser, unsigned index, unsigned which, double val) {
  return guarded(__func__, 1, [&] { return Window(checked(ser)).element(Side::x, index, which) = val, 0; });
}

int series_set_y(SERIES *ser, unsigned index, unsigned which, double val) {
  return guarded(__func__, 1, [&] { return Window(checked(ser)).element(Side::y, index, which) = val, 0; });
}

double series_average(SERIES *ser) {
  return guarded(__func__, double{NAN}, [&] { return mean_about(stream_of(checked(ser)), 0); });
}

double series_stddev(SERIES *ser) {
  return guarded(__func__, double{NAN}, [&] { return deviation(stream_of(checked(ser))); });
}

double series_min(SERIES *ser) {
  return guarded(__func__, double{NAN}, [&] { return extreme(stream_of(checked(ser)), 1e51, std::less()); });
}

double series_max(SERIES *ser) {
  return guarded(__func__, double{NAN}, [&] { return extreme(stream_of(checked(ser)), -1e51, std::greater()); });
}

SERIES *series_read_ascii(const char *fname) {
  const char *const function = __func__;
  return guarded_pointer<Level::warning>(function, [&] { return series_from(read_table(fname), function); });
}

SERIES *series_read_ascii_fp(FILE *fp) {
  const char *const function = __func__;
  return guarded_pointer<Level::warning>(
      function, [&] { return series_from(read_table(non_null(fp, "the stream"), nullptr), function); });
}

int series_write_ascii(SERIES *ser, const char *name) {
  return guarded<Level::warning>(__func__, 1, [&] {
    OutputFile file(name);
    write_patterns(checked(ser), file.get());
    file.commit();
    return 0;
  });
}

void series_write_ascii_fp(SERIES *ser, FILE *fp) {
  guarded<Level::warning>(__func__, [&] {
    write_patterns(checked(ser), non_null(fp, "the stream"));
    if (std::ferror(fp)) fail_on_file("write", "the stream");
  });
}
