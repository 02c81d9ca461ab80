// Numbers as text, with a decimal point whatever the host's locale.
#pragma once

#include <array>
#include <clocale>
#include <optional>
#include <string_view>

namespace nodal {

// Longer text is never a number. The longest that "%f" writes has 317 characters.
inline constexpr size_t max_number_length = 4096;

// The value, if strtod in the "C" locale takes the whole token. That includes "nan", "inf" and hexadecimal.
std::optional<double> parse_number(std::string_view token) noexcept;

// While one lives, the printf family (and so format) works in the "C" locale on this thread.
// Call no program's code meanwhile.
class CLocale {
public:
  CLocale() noexcept;
  ~CLocale();
  CLocale(const CLocale &) = delete;
  CLocale &operator=(const CLocale &) = delete;

private:
  locale_t previous_;
};

// Text that reads back as the same double: fputs(ExactText(value).c_str(), file). Needs no CLocale.
class ExactText {
public:
  explicit ExactText(double value) noexcept;
  const char *c_str() const noexcept { return text_.data(); }

private:
  std::array<char, 32> text_;
};

} // namespace nodal
