// Opening files, reading them by lines, and saving them safely. Failures are Errors that name the file and the cause.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace nodal {

struct CloseFile {
  void operator()(FILE *file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<FILE, CloseFile>;

// Throws Fault::file: "cannot ACTION NAME: " and the text of errno. Lack of memory is std::bad_alloc here too.
[[noreturn]] void fail_on_file(const char *action, const char *name);

// Throws Fault::file if the path is null, cannot be opened or is a folder.
FileHandle open_input(const char *path);

// Splits a borrowed stream into lines that end in LF, CRLF or CR, and drops a leading UTF-8 byte order mark.
// It reads nothing past the end of a line, so the caller may go on with fread.
class LineReader {
public:
  static constexpr size_t max_length = size_t{1} << 28;

  // The name is borrowed, for messages, and may be null.
  LineReader(FILE *file, const char *name) : file_(file), name_(name) {}

  // The next line without its ending, or nothing after the last. A NUL follows the text, which lasts until the next
  // call. Throws Fault::format for a NUL byte or a line over max_length, and Fault::file if reading fails.
  std::optional<std::string_view> next();

  size_t number() const { return number_; } // of the line last read, from 1
  std::string place(size_t line) const;     // "NAME, line N"

  // Throws Fault::format: the place of the line last read, a colon, and a printf-style cause.
  [[noreturn, gnu::format(printf, 2, 3)]] void refuse(const char *cause, ...) const;

private:
  FILE *file_;
  const char *name_;
  size_t number_ = 0;
  std::string room_;
};

// Part of a file, for a message: in double quotes, cut short if long, with control characters spelled out.
std::string quoted(std::string_view text);

// Saves to a temporary file beside the target, which commit() renames into place. Until then the target is untouched,
// and destruction leaves nothing behind. Symbolic links are followed, and the owner and permissions are kept.
// Devices and pipes cannot be replaced, so they are written directly. Throws Fault::file.
class OutputFile {
public:
  explicit OutputFile(const char *path);
  ~OutputFile();

  // There is no need to check each write: commit() finds any that failed.
  FILE *get() const { return file_.get(); }
  void commit();

private:
  class Replacement;
  std::string path_;
  std::unique_ptr<Replacement> replacement_;
  FileHandle file_;
};

} // namespace nodal
