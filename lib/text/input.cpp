// Opening files and reading them by lines.
#include "lib/text/files.h"

#include "lib/base/error.h"
#include "lib/base/format.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <new>
#include <span>
#include <sys/stat.h>

namespace nodal {
namespace {

struct UnlockFile {
  void operator()(FILE *file) const { funlockfile(file); }
};

} // namespace

void fail_on_file(const char *action, const char *name) {
  if (errno == ENOMEM) throw std::bad_alloc();
  fail(Fault::file, "cannot %s %s: %s", action, name, std::strerror(errno));
}

FileHandle open_input(const char *path) {
  if (!path) fail(Fault::file, "the file name is NULL");
  FileHandle file(std::fopen(path, "rbe"));
  struct stat status;
  if (!file || fstat(fileno(file.get()), &status) != 0) fail_on_file("open", path);
  if (S_ISDIR(status.st_mode)) fail(Fault::file, "cannot open %s: it is a folder", path);
  return file;
}

std::optional<std::string_view> LineReader::next() {
  FILE *const file = file_;
  flockfile(file);
  const std::unique_ptr<FILE, UnlockFile> lock(file);

  int c = getc_unlocked(file);
  const bool found = c != EOF;
  number_ += found;
  std::span<char> room(room_); // a local view stays in registers, though every store of a char might change room_
  size_t length = 0;
  for (; c != '\n' && c != '\r' && c != EOF; c = getc_unlocked(file)) {
    if (c == '\0') refuse("a NUL byte, so the file is binary or UTF-16; save it as ASCII or UTF-8");
    if (length == room.size()) {
      if (length == max_length) refuse("the line is longer than %zu bytes", max_length);
      room_.resize(std::clamp<size_t>(2 * length, 256, max_length));
      room = room_;
    }
    room[length++] = static_cast<char>(c);
  }
  if (c == '\r') {
    c = getc_unlocked(file);
    if (c != '\n') std::ungetc(c, file);
  }
  if (c == EOF && !feof_unlocked(file)) fail_on_file("read", name_ ? name_ : "the stream");
  if (!found) return std::nullopt;

  room_[length] = '\0';
  std::string_view line(room_.data(), length);
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (number_ == 1 && line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return line;
}

std::string LineReader::place(size_t line) const {
  return name_ ? format("%s, line %zu", name_, line) : format("line %zu", line);
}

void LineReader::refuse(const char *cause, ...) const {
  va_list arguments;
  va_start(arguments, cause);
  const std::string text = vformat(cause, arguments);
  va_end(arguments);
  fail(Fault::format, "%s: %s", place(std::max<size_t>(number_, 1)).c_str(), text.c_str());
}

std::string quoted(std::string_view text) {
  size_t shown = std::min<size_t>(text.size(), 60);
  while (shown > 0 && shown < text.size() && (text[shown] & 0xC0) == 0x80) shown--; // whole UTF-8 characters only
  std::string result = "\"";
  for (const unsigned char c : text.substr(0, shown))
    result += (c < ' ' && c != '\t') || c == 0x7F ? format("\\x%02X", c) : std::string(1, static_cast<char>(c));
  return result + (shown < text.size() ? "...\"" : "\"");
}

} // namespace nodal
