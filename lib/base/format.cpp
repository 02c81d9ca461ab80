#include "lib/base/format.h"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>

namespace nodal {

std::string vformat(const char *pattern, va_list arguments) {
  char *text = nullptr;
  const int length = vasprintf(&text, pattern, arguments);
  if (length < 0) throw std::bad_alloc();
  const std::unique_ptr<char, void (*)(void *)> owner(text, std::free);
  return {text, static_cast<size_t>(length)};
}

std::string format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text = vformat(pattern, arguments);
  va_end(arguments);
  return text;
}

} // namespace nodal
