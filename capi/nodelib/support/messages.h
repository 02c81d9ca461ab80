// Sending a ulog message from inside the library.
#pragma once

#include "capi/nodelib/support/report.h"

#include <nodelib/ulog.h>
#include <nodelib/xalloc.h>

namespace nodal::nodelib {

// As the ulog macro, but an exception from the program's hook goes no further.
void send(const char *file, int line, int level, const char *format, ...) noexcept;

// Runs the body of a support function. Its callers seldom check a result, so lack of memory ends the process,
// unless the program has cleared xalloc_fail_on_null: then it gives an error and the result `failure`.
template <class Result, class Body>
Result allocating(const char *function, Result failure, const Body &body,
                  std::source_location where = std::source_location::current()) {
  try {
    return body();
  } catch (const std::bad_alloc &) {
    report(xalloc_fail_on_null ? Level::fatal : Level::error, function, "out of memory", where);
    return failure;
  }
}

template <class Body>
void allocating(const char *function, const Body &body, std::source_location where = std::source_location::current()) {
  allocating(function, 0, [&] { return body(), 0; }, where);
}

// The part of a path after its last slash.
const char *base_name(const char *path) noexcept;

} // namespace nodal::nodelib
