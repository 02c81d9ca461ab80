// Model files: six numbers that describe the model, then alpha, y and x for each support vector.
#include "lib/text/files.h"
#include "capi/nodelib/support/report.h"
#include "capi/nodelib/svm/model.h"
#include "lib/base/error.h"
#include "lib/base/format.h"
#include "lib/text/numbers.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <vector>

namespace nodal::nodelib {
namespace {

// Reads number by number, not by lines, because the next model of a stream may start on the same line.
class NumberReader {
public:
  NumberReader(FILE *file, const char *name) : file_(file), name_(name) {}

  double real(const char *what) {
    read_token();
    if (std::ferror(file_)) fail_on_file("read", name_);
    if (token_.empty()) refuse(format("the file ends where %s should be", what));
    const std::optional<double> value = parse_number(token_);
    if (!value) refuse(format("%s should be a number, not %s", what, quoted(token_).c_str()));
    return *value;
  }

  double whole(const char *what, double least, double most) {
    const double value = real(what);
    if (!(value >= least && value <= most) || value != std::floor(value))
      refuse(
          format("%s should be a whole number from %.0f to %.0f, not %s", what, least, most, quoted(token_).c_str()));
    return value;
  }

private:
  static bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  void read_token() {
    token_.clear();
    int c = 0;
    while (is_space(c = std::getc(file_))) line_ += c == '\n';
    for (; c != EOF && !is_space(c) && token_.size() <= max_number_length; c = std::getc(file_))
      token_ += static_cast<char>(c);
    if (line_ == 1 && token_.starts_with("\xEF\xBB\xBF")) token_.erase(0, 3); // an editor's byte order mark
    std::ungetc(c, file_);
  }

  [[noreturn]] void refuse(const std::string &cause) const {
    fail(Fault::format, "%s, line %zu: %s", name_, line_, cause.c_str());
  }

  FILE *file_;
  const char *name_;
  size_t line_ = 1;
  std::string token_;
};

SVM *read_model(const char *function, FILE *file, const char *name) {
  NumberReader reader(file, name);
  SVM header{};
  header.regression = static_cast<unsigned>(reader.whole("the regression flag", 0, UINT_MAX));
  header.sz = static_cast<unsigned>(reader.whole("the number of support vectors", 0, UINT_MAX));
  header.xdim = static_cast<unsigned>(reader.whole("the number of inputs", 0, INT_MAX));
  header.b = reader.real("the bias");
  header.aux = reader.real("the kernel's parameter");
  header.kernel = kernel_with_code(reader.whole("the kernel code", INT_MIN, UINT_MAX));

  // The counts may be lies, so memory is taken only as numbers arrive.
  std::vector<double> values;
  const size_t width = size_t{header.xdim} + 2;
  for (size_t i = 0; i < header.sz; i++)
    for (size_t k = 0; k < width; k++) values.push_back(reader.real("part of a support vector"));

  if (!header.kernel) {
    report(Level::warning, function, "the model's kernel is not built in; it is linear until the program assigns one");
    header.kernel = svm_kernel_linear;
  }
  SVM *model = allocate_model(header);
  for (size_t i = 0; i < header.sz; i++) {
    const double *row = &values[i * width];
    model->alpha[i] = row[0];
    model->y[i] = row[1];
    std::copy_n(row + 2, header.xdim, model->x[i]);
  }
  return model;
}

void write_real(FILE *file, double value, char separator) {
  if (!std::signbit(value)) std::putc(' ', file);
  std::fputs(ExactText(value).c_str(), file);
  std::putc(separator, file);
}

void write_model(const char *function, const SVM &model, FILE *file) {
  if (model.sz > 0 && !(model.alpha && model.y && model.x)) fail(Fault::argument, "an array of the model is null");
  const unsigned code = kernel_code(model.kernel);
  if (!kernel_with_code(code))
    report(Level::warning, function, "the kernel is not built in; assign it again after reading the model");

  std::fprintf(file, "%u\n%u\n%u\n", model.regression, model.sz, model.xdim);
  write_real(file, model.b, '\n');
  write_real(file, model.aux, '\n');
  std::fprintf(file, "%u\n", code);
  for (size_t i = 0; i < model.sz; i++) {
    write_real(file, model.alpha[i], ' ');
    write_real(file, model.y[i], ' ');
    for (size_t k = 0; k < model.xdim; k++) write_real(file, model.x[i][k], ' ');
    std::putc('\n', file);
  }
}

} // namespace
} // namespace nodal::nodelib

using namespace nodal;
using namespace nodal::nodelib;

void svm_write_fp(SVM *svm, FILE *fp) {
  if (!svm) return;
  guarded<Level::warning>(__func__, [&, function = __func__] {
    if (!fp) fail(Fault::argument, "the stream is null");
    write_model(function, *svm, fp);
    if (std::ferror(fp)) fail_on_file("write", "the stream");
  });
}

int svm_write(SVM *svm, const char *fname) {
  return guarded<Level::warning>(__func__, 1, [&, function = __func__] {
    if (!svm) fail(Fault::argument, "the model is null");
    OutputFile file(fname);
    write_model(function, *svm, file.get());
    file.commit();
    return 0;
  });
}

SVM *svm_read_fp(FILE *fp) {
  return guarded<Level::warning, SVM *>(__func__, nullptr, [&, function = __func__] {
    if (!fp) fail(Fault::argument, "the stream is null");
    return read_model(function, fp, "the stream");
  });
}

SVM *svm_read(const char *fname) {
  return guarded<Level::warning, SVM *>(
      __func__, nullptr, [&, function = __func__] { return read_model(function, open_input(fname).get(), fname); });
}
