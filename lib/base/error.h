// The one exception that the core throws, apart from std::bad_alloc. Facades turn it into their own reports.
#pragma once

#include <stdexcept>
#include <string>

namespace nodal {

enum class Fault { argument, file, format, numerical };

class Error : public std::runtime_error {
public:
  Error(Fault fault, const std::string &message) : std::runtime_error(message), fault_(fault) {}
  Fault fault() const noexcept { return fault_; }

private:
  Fault fault_;
};

// Throws an Error with a printf-style message. Users' text goes in an argument, never in the format.
[[noreturn, gnu::format(printf, 2, 3)]] void fail(Fault fault, const char *format, ...);

template <class T> T *non_null(T *pointer, const char *name) {
  if (!pointer) fail(Fault::argument, "%s is NULL", name);
  return pointer;
}

} // namespace nodal
