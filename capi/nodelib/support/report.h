// How the NODElib interface tells a program that something failed: a message through ulog.
#pragma once

#include <exception>
#include <new>
#include <source_location>

namespace nodal::nodelib {

enum class Level { debug, info, print, warning, error, fatal }; // ULOG_DEBUG to ULOG_FATAL

// Sends "function: text". The text is never taken for a format.
void report(Level level, const char *function, const char *text,
            std::source_location where = std::source_location::current()) noexcept;

// Sends the text alone, for the levels that carry a program's output rather than a complaint.
void print(Level level, const char *text, std::source_location where = std::source_location::current()) noexcept;

// Runs the body of an exported function. An exception becomes one message, and the result `failure`.
template <Level level = Level::error, class Result, class Body>
Result guarded(const char *function, Result failure, const Body &body,
               std::source_location where = std::source_location::current()) noexcept {
  try {
    return body();
  } catch (const std::bad_alloc &) {
    report(Level::error, function, "out of memory", where);
  } catch (const std::exception &error) {
    report(level, function, error.what(), where);
  } catch (...) {
    report(Level::error, function, "a callback threw an exception", where);
  }
  return failure;
}

template <Level level = Level::error, class Body>
void guarded(const char *function, const Body &body,
             std::source_location where = std::source_location::current()) noexcept {
  guarded<level>(function, 0, [&] { return body(), 0; }, where);
}

// guarded(), for a body that returns a pointer: failure gives NULL.
template <Level level = Level::error, class Body>
auto guarded_pointer(const char *function, const Body &body,
                     std::source_location where = std::source_location::current()) noexcept {
  return guarded<level>(function, decltype(body()){}, body, where);
}

} // namespace nodal::nodelib
