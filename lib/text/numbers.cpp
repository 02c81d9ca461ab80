// Conversions between numbers and text, by the C library in its "C" locale.
#include "lib/text/numbers.h"

#include <cstdio>
#include <cstdlib>

namespace nodal {
namespace {

// The C library hands out its built-in object for this locale, so the call cannot fail and there is nothing to free.
locale_t c_locale() {
  static const locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
  return locale;
}

} // namespace

std::optional<double> parse_number(std::string_view token) noexcept {
  if (token.empty() || token.size() > max_number_length) return std::nullopt;
  char text[max_number_length + 1];
  text[token.copy(text, token.size())] = '\0';
  char *end = nullptr;
  const double value = strtod_l(text, &end, c_locale());
  if (end != text + token.size()) return std::nullopt;
  return value;
}

CLocale::CLocale() noexcept : previous_(uselocale(c_locale())) {}
CLocale::~CLocale() { uselocale(previous_); }

ExactText::ExactText(double value) noexcept {
  const CLocale locale;
  std::snprintf(text_.data(), text_.size(), "%.17g", value);
}

} // namespace nodal
