// Turns exceptions into GSL's codes and reasons.
#include "capi/gnn/report.h"

#include "lib/base/format.h"

#include <climits>
#include <cmath>
#include <cstdio>
#include <new>

namespace nodal::gnn {
namespace {

struct CodedError : std::runtime_error {
  CodedError(int code, const std::string &message) : std::runtime_error(message), code(code) {}
  int code;
};

Failure failure(int code, const char *function, const char *text) {
  // GSL's own reasons are literals, so handlers keep the pointer.
  thread_local char reason[1024];
  std::snprintf(reason, sizeof reason, "%s: %s", function, text);
  return {code, reason};
}

} // namespace

void fail_with(int code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string message = vformat(format, arguments);
  va_end(arguments);
  throw CodedError(code, message);
}

Failure current_failure(const char *function) noexcept {
  try {
    throw;
  } catch (const Reported &status) {
    return {status.code};
  } catch (const CodedError &error) {
    return failure(error.code, function, error.what());
  } catch (const Error &error) {
    return failure(error.fault() == Fault::argument ? GSL_EINVAL : GSL_EFAILED, function, error.what());
  } catch (const std::bad_alloc &) {
    return failure(GSL_ENOMEM, function, "out of memory");
  } catch (const std::exception &error) {
    return failure(GSL_EFAILED, function, error.what());
  } catch (...) {
    return failure(GSL_EFAILED, function, "a callback threw an exception");
  }
}

double finite_arg(const char *name, double value) {
  if (!std::isfinite(value)) fail(Fault::argument, "%s is %g, but must be finite", name, value);
  return value;
}

std::size_t size_arg(const char *name, std::size_t size) {
  if (size < 1 || size > INT_MAX)
    fail(Fault::argument, "%s is %td, but must be from 1 to %d", name, static_cast<std::ptrdiff_t>(size), INT_MAX);
  return size;
}

std::size_t index_arg(const char *name, std::size_t index, std::size_t count) {
  if (index >= count)
    fail(Fault::argument, "%s is %td, but there are %zu to choose from", name, static_cast<std::ptrdiff_t>(index),
         count);
  return index;
}

} // namespace nodal::gnn
