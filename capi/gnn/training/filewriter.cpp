// The output that writes each sample as a line of text.
#include "capi/gnn/training/output.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"

#include <libgnn/gnn_filewriter.h>

namespace nodal::gnn {
namespace {

// A program's string with at most one conversion, taken apart so that only the checked conversion reaches printf.
struct Template {
  std::string text, before, conversion, after;
};

// These give the length of the conversion at a percent sign, or 0 if it is not allowed.
size_t index_conversion(const char *percent) { return percent[1] == 'd' ? 2 : 0; }

size_t number_conversion(const char *percent) {
  const char *next = percent + 1 + std::strspn(percent + 1, "-+ #0");
  auto skip_digits = [&] {
    for (int digits = 0; digits < 3 && *next >= '0' && *next <= '9'; digits++) next++;
  };
  skip_digits();
  if (*next == '.') next++, skip_digits();
  if (*next == 'l') next++;
  return *next && std::strchr("aAeEfFgG", *next) ? next + 1 - percent : 0;
}

Template parse(const char *text, size_t (*conversion_length)(const char *), const char *rule) {
  Template parts{&required("the string", text), {}, {}, {}};
  for (const char *next = text; *next;) {
    if (*next != '%' || next[1] == '%') {
      (parts.conversion.empty() ? parts.before : parts.after) += *next;
      next += *next == '%' ? 2 : 1;
      continue;
    }
    size_t length = conversion_length(next);
    if (length == 0 || !parts.conversion.empty())
      fail(Fault::argument, "%s may hold only %s", quoted(text).c_str(), rule);
    parts.conversion.assign(next, length);
    next += length;
  }
  return parts;
}

Template parse_affix(const char *text) { return parse(text, index_conversion, "%% and one %d"); }

Template parse_format(const char *text) {
  Template parts = parse(text, number_conversion, "%% and one floating conversion");
  if (parts.conversion.empty()) fail(Fault::argument, "%s has no floating conversion", quoted(text).c_str());
  return parts;
}

struct Filewriter : gnn_output {
  using Base = gnn_output;
  static constexpr const char *name = "filewriter";

  FILE *file;
  FileHandle opened;
  std::string path;
  Template prefix, format, postfix;

  void check(int result) const {
    if (result < 0) fail_on_file("write", opened ? path.c_str() : "the stream");
  }

  template <class Value> void write(const Template &parts, const char *conversion, Value value) const {
    if (!parts.before.empty()) check(std::fputs(parts.before.c_str(), file));
    if (!parts.conversion.empty()) check(std::fprintf(file, conversion, value));
    if (!parts.after.empty()) check(std::fputs(parts.after.c_str(), file));
  }

  void write_line(size_t k, const ConstMatrix &column) const {
    write(prefix, "%zu", k);
    for (size_t i = 0; i < column.rows; i++) write(format, format.conversion.c_str(), column(i, 0));
    write(postfix, "%zu", k);
    check(std::fputc('\n', file));
  }

  // The destroy hook cannot report a failed write, so nothing is left in the buffer for it.
  void flush() const { check(std::fflush(file)); }
};

Owned<Filewriter> new_filewriter() {
  auto writer = create<Filewriter>();
  init_output(*writer, gnnOutputStream, 0, 0, nullptr, put_in_file);
  writer->format = parse_format("%g\t");
  return writer;
}

} // namespace

int put_in_file(gnn_output *output, size_t k, const gsl_vector *v) {
  return guarded("gnn_output_put", [&] {
    CLocale decimal_point;
    as<Filewriter>(output).write_line(k, column(required("the sample", v)));
    as<Filewriter>(output).flush();
  });
}

void put_rows_in_file(gnn_output &output, size_t first, const ConstMatrix &rows) {
  CLocale decimal_point;
  for (size_t i = 0; i < rows.rows; i++) as<Filewriter>(&output).write_line(first + i, as_column(rows.row(i)));
  as<Filewriter>(&output).flush();
}

} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_output *gnn_filewriter_new(FILE *fp) {
  return guarded(__func__, nullptr, [&]() -> gnn_output * {
    auto writer = new_filewriter();
    writer->file = &required("the stream", fp);
    return writer.release();
  });
}

gnn_output *gnn_filewriter_with_file_new(const char *filename) {
  return guarded(__func__, nullptr, [&]() -> gnn_output * {
    auto writer = new_filewriter();
    writer->path = &required("the file name", filename);
    writer->opened.reset(std::fopen(filename, "we"));
    if (!writer->opened) nodal::fail_on_file("write", filename);
    writer->file = writer->opened.get();
    return writer.release();
  });
}

int gnn_filewriter_owns_file(gnn_output *set) {
  return guarded(__func__, false, [&] { return kind_arg<Filewriter>(set).opened != nullptr; });
}

int gnn_filewriter_set_format(gnn_output *set, const char *fmt) {
  return guarded(__func__, [&] { kind_arg<Filewriter>(set).format = parse_format(fmt); });
}

const char *gnn_filewriter_get_format(gnn_output *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<Filewriter>(set).format.text.c_str(); });
}

int gnn_filewriter_set_prefix(gnn_output *set, const char *prefix) {
  return guarded(__func__, [&] { kind_arg<Filewriter>(set).prefix = parse_affix(prefix); });
}

const char *gnn_filewriter_get_prefix(gnn_output *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<Filewriter>(set).prefix.text.c_str(); });
}

int gnn_filewriter_set_postfix(gnn_output *set, const char *postfix) {
  return guarded(__func__, [&] { kind_arg<Filewriter>(set).postfix = parse_affix(postfix); });
}

const char *gnn_filewriter_get_postfix(gnn_output *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<Filewriter>(set).postfix.text.c_str(); });
}
