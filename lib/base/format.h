// printf into a string of any length.
#pragma once

#include <cstdarg>
#include <string>

namespace nodal {

[[gnu::format(printf, 1, 0)]] std::string vformat(const char *pattern, va_list arguments);
[[gnu::format(printf, 1, 2)]] std::string format(const char *pattern, ...);

} // namespace nodal
