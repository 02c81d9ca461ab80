#include "lib/base/error.h"

#include "lib/base/format.h"

namespace nodal {

void fail(Fault fault, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const std::string message = vformat(format, arguments);
  va_end(arguments);
  throw Error(fault, message);
}

} // namespace nodal
