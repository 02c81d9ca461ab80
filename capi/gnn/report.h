// How the libgnn interface checks arguments, and tells a program that something failed: through GSL's handler.
#pragma once

#include "lib/base/error.h"

#include <gsl/gsl_errno.h>

#include <cstddef>
#include <source_location>

namespace nodal::gnn {

// Throws an error that will be reported with this GSL code. Of the core's own faults, one in an argument becomes
// GSL_EINVAL, lack of memory GSL_ENOMEM, and any other GSL_EFAILED.
[[noreturn, gnu::format(printf, 2, 3)]] void fail_with(int code, const char *format, ...);

// A status that a callback returned. Whoever failed has had the chance to report it, so it is only passed up.
struct Reported {
  int code;
};

inline void pass_up(int status) {
  if (status != GSL_SUCCESS) throw Reported{status};
}

struct Failure {
  int code = GSL_SUCCESS;
  const char *reason = nullptr; // lasts until this thread's next failure; absent if there is nothing to report
};

// The exception that is being handled.
Failure current_failure(const char *function) noexcept;

// Runs the body of an exported function or of a callback, and returns its status. An exception becomes one call of
// GSL's handler, made after unwinding, so a handler that never returns leaks nothing.
template <class Body>
int guarded(const char *function, const Body &body, std::source_location where = std::source_location::current()) {
  Failure failure;
  try {
    body();
    return GSL_SUCCESS;
  } catch (...) {
    failure = current_failure(function);
  }
  if (failure.reason) gsl_error(failure.reason, where.file_name(), static_cast<int>(where.line()), failure.code);
  return failure.code;
}

// The same for a body with a result, for which `failure` stands in: nullptr, 0.0 or -1.
template <class Fallback, class Body>
auto guarded(const char *function, Fallback failure, const Body &body,
             std::source_location where = std::source_location::current()) {
  decltype(body()) result = failure;
  guarded(function, [&] { result = body(); }, where);
  return result;
}

// The checks throw what becomes GSL_EINVAL.
inline void require(bool condition, const char *otherwise) {
  if (!condition) fail(Fault::argument, "%s", otherwise);
}

template <class T> T &required(const char *name, T *pointer) { return *non_null(pointer, name); }

double finite_arg(const char *name, double value);

// Each returns its argument. A negative int arrives here as a huge size_t, and is refused as such.
std::size_t size_arg(const char *name, std::size_t size); // from 1 to INT_MAX
std::size_t index_arg(const char *name, std::size_t index, std::size_t count);

} // namespace nodal::gnn
