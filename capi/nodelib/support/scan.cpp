// SCAN. It reads a stream with getline, not the core's line reader, because its tokens may hold line ends.
#include "capi/nodelib/support/messages.h"

#include <nodelib/scan.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

using namespace nodal::nodelib;

namespace {

enum class Role : char { word, delimiter, comment, white, end };

// Made anew for each token, since programs replace and edit the sets between calls.
class Roles {
public:
  explicit Roles(const SCAN &sets) {
    assign(sets.delims, Role::delimiter);
    assign(sets.comments, Role::comment);
    assign(sets.whites, Role::white);
  }
  Role operator[](char c) const { return roles_[static_cast<unsigned char>(c)]; }

private:
  void assign(const char *set, Role role) {
    for (; set && *set; set++) roles_[static_cast<unsigned char>(*set)] = role;
  }

  std::array<Role, 256> roles_{Role::end};
};

class Scanner : public SCAN {
public:
  Scanner()
      : SCAN{const_cast<char *>(R"(!"#$%&'()*+,-./:;<=>?@[\]^`{|}~)"), const_cast<char *>(" \t\n"),
             const_cast<char *>("#")} {}
  ~Scanner() { std::free(line_); }
  Scanner(const Scanner &) = delete;
  Scanner &operator=(const Scanner &) = delete;

  void open(bool is_stream, void *source) {
    stream_ = is_stream ? static_cast<FILE *>(source) : nullptr;
    position_ = is_stream || !source ? "" : static_cast<const char *>(source);
    first_line_ = true;
  }

  char *peek() {
    const Roles roles(*this);
    if (!find_token(roles)) return nullptr;
    const char *end = position_ + 1;
    if (roles[*position_] == Role::word)
      while (roles[*end] == Role::word) end++;
    return token_.assign(position_, end).data();
  }

  char *get() {
    char *token = peek();
    if (token) position_ += token_.size();
    return token;
  }

  void flush() {
    position_ += std::strcspn(position_, "\n");
    if (*position_) position_++;
  }

private:
  bool find_token(const Roles &roles) {
    for (;;) {
      const Role role = roles[*position_];
      if (role == Role::word || role == Role::delimiter) return true;
      if (role == Role::white)
        position_++;
      else if (role == Role::comment)
        skip_comment();
      else if (!stream_ || !read_line())
        return false;
    }
  }

  void skip_comment() {
    if (stream_ || *position_ == '\n')
      flush();
    else
      position_ += std::strcspn(position_, "\n");
  }

  bool read_line() {
    position_ = "";
    const ssize_t length = getline(&line_, &line_capacity_, stream_);
    if (length < 0 && !std::feof(stream_)) {
      if (errno == ENOMEM) throw std::bad_alloc();
      report(Level::error, "scan_get", std::strerror(errno));
    }
    if (length < 0) return false;

    *std::remove(line_, line_ + length, '\0') = '\0'; // a zero byte would hide the rest of its line
    const std::string_view line = line_;
    if (line.ends_with("\r\n")) std::memcpy(line_ + line.size() - 2, "\n", 2);
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const bool marked = std::exchange(first_line_, false) && line.starts_with(byte_order_mark);
    position_ = line_ + (marked ? byte_order_mark.size() : 0);
    return true;
  }

  FILE *stream_ = nullptr;
  const char *position_ = ""; // in the program's string, or in line_
  char *line_ = nullptr;
  size_t line_capacity_ = 0;
  bool first_line_ = true;
  std::string token_;
};

Scanner *scanner(SCAN *s) { return static_cast<Scanner *>(s); }

SCAN *open_scanner(const char *function, SCAN *s, int isfile, void *source) {
  if (!s) s = allocating<SCAN *>(function, nullptr, [] { return new Scanner; });
  if (s) scanner(s)->open(isfile, source);
  return s;
}

} // namespace

SCAN *scan_create(int isfile, void *src) { return open_scanner(__func__, nullptr, isfile, src); }

SCAN *scan_recreate(SCAN *s, int isfile, void *src) { return open_scanner(__func__, s, isfile, src); }

char *scan_get(SCAN *s) {
  return allocating<char *>(__func__, nullptr, [&] { return scanner(s)->get(); });
}

char *scan_peek(SCAN *s) {
  return allocating<char *>(__func__, nullptr, [&] { return scanner(s)->peek(); });
}

void scan_flush(SCAN *s) { scanner(s)->flush(); }

void scan_destroy(SCAN *s) { delete scanner(s); }
