// Messages: their text, their streams and hooks, and the two levels that end the process.
#include "capi/nodelib/support/array_storage.h"
#include "capi/nodelib/support/messages.h"
#include "lib/base/format.h"
#include "lib/base/shared_state.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

int ulog_threshold = ULOG_PRINT;
int ulog_no_prefix = 0;
int ulog_never_dump = 0;

namespace nodal::nodelib {
namespace {

static_assert(int(Level::debug) == ULOG_DEBUG && int(Level::fatal) == ULOG_FATAL);

struct Route {
  std::atomic<bool> redirected; // stdout and stderr are not constants, so they cannot be initial values
  std::atomic<FILE *> stream;
  std::atomic<void (*)(char *)> hook;
};

using ShutdownHook = void (*)();

constinit Route routes[ULOG_MSG_TYPES];
constinit ARRAY *shutdown_hooks = nullptr;

FILE *stream_of(int level) {
  if (routes[level].redirected) return routes[level].stream;
  return level == ULOG_PRINT ? stdout : stderr;
}

bool is_plain(int level) { return level == ULOG_INFO || level == ULOG_PRINT; }

std::string prefix_of(int level, const char *file, int line) {
  if (is_plain(level) || level == ULOG_WARN || ulog_no_prefix) return {};
  return format("(%s, %d) : ", base_name(file), line);
}

// The format as printf can take it: without %t, and with its final newline. printf itself knows %m.
std::string printf_format(std::string_view pattern, int level, size_t prefix_width) {
  std::string result;
  for (size_t i = 0; i < pattern.size(); i++) {
    const std::string_view rest = pattern.substr(i);
    if (rest.starts_with("%%")) {
      result += "%%";
      i++;
    } else if (!rest.starts_with("%t")) {
      result += rest == "%" ? "%%" : rest.substr(0, 1);
    } else if (is_plain(level)) {
      const bool converts_ptrdiff = rest.find_first_of("diouxX", 2) == 2;
      result += converts_ptrdiff ? "%" : "%%";
    } else {
      if (i > 0 ? pattern[i - 1] != '\n' : prefix_width > 0) result += '\n';
      if (prefix_width > 0) result.append(prefix_width - 2, ' ').append(": ");
      i++;
    }
  }
  if (!is_plain(level) && !pattern.ends_with('\n')) result += '\n';
  return result;
}

// One write a message, so that messages from several threads do not mix.
void deliver(int level, std::span<char> text) {
  if (FILE *stream = stream_of(level)) std::fwrite(text.data(), 1, text.size(), stream);
  if (const auto hook = routes[level].hook.load()) hook(text.data());
}

void compose_and_deliver(const char *file, int line, int level, const char *pattern, va_list arguments) {
  const int callers_errno = errno;
  char last_resort[] = "out of memory\n";
  std::string text;
  std::span<char> message(last_resort, sizeof last_resort - 1);
  try {
    text = prefix_of(level, file, line);
    const std::string expanded = printf_format(pattern ? pattern : "", level, text.size());
    errno = callers_errno;
    message = text += vformat(expanded.c_str(), arguments);
  } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): the last resort is delivered
  }
  deliver(level, message);
  errno = callers_errno;
}

// A hook leaves the list before it runs, so one that itself fails fatally does not run again.
ShutdownHook take_shutdown_hook() {
  const SharedStateLock lock;
  if (!shutdown_hooks || array_size(shutdown_hooks) == 0) return nullptr;
  const ShutdownHook hook = elements_of<ShutdownHook>(*shutdown_hooks).front();
  remove_element(*shutdown_hooks, 0);
  return hook;
}

void end_process_if_due(int level) {
  if (level == ULOG_FATAL) {
    while (const ShutdownHook hook = take_shutdown_hook()) hook();
    std::exit(1);
  }
  if (level == ULOG_ABORT) {
    for (int each = 0; each < ULOG_MSG_TYPES; each++)
      if (FILE *stream = stream_of(each)) std::fflush(stream);
    if (ulog_never_dump) std::exit(2);
    std::abort();
  }
}

bool is_known(int level, const char *function, const char *file, int line) {
  if (level >= 0 && level < ULOG_MSG_TYPES) return true;
  send(file, line, ULOG_ERROR, "%s: there is no message level %d", function, level);
  return false;
}

} // namespace

const char *base_name(const char *path) noexcept {
  const char *slash = std::strrchr(path, '/');
  return slash ? slash + 1 : path;
}

void send(const char *file, int line, int level, const char *format, ...) noexcept {
  va_list arguments;
  va_start(arguments, format);
  try {
    if (level >= ulog_threshold) compose_and_deliver(file, line, level, format, arguments);
  } catch (...) { // NOLINT(bugprone-empty-catch): the channel for reporting it is what failed
  }
  va_end(arguments);
  end_process_if_due(level);
}

void report(Level level, const char *function, const char *text, std::source_location where) noexcept {
  send(where.file_name(), int(where.line()), int(level), "%s: %s", function, text);
}

void print(Level level, const char *text, std::source_location where) noexcept {
  send(where.file_name(), int(where.line()), int(level), "%s", text);
}

} // namespace nodal::nodelib

using namespace nodal::nodelib;

void nodal_ulog(const char *file, int line, int type, const char *format, ...) {
  if (!is_known(type, "ulog", file, line)) return;
  va_list arguments;
  va_start(arguments, format);
  if (type >= ulog_threshold) compose_and_deliver(file, line, type, format, arguments);
  va_end(arguments);
  end_process_if_due(type);
}

void ulog_redirect_fp(int type, FILE *fp) {
  if (!is_known(type, __func__, __FILE__, __LINE__)) return;
  routes[type].stream = fp;
  routes[type].redirected = true;
}

void ulog_redirect_hook(int type, void (*func)(char *msg)) {
  if (is_known(type, __func__, __FILE__, __LINE__)) routes[type].hook = func;
}

void ulog_add_shutdown_hook(void (*func)(void)) {
  if (!func) return;
  allocating(__func__, [&] {
    const nodal::SharedStateLock lock;
    if (!shutdown_hooks) shutdown_hooks = create_array(sizeof func, 1).release();
    append_element(*shutdown_hooks, func);
  });
}

void ulog_remove_shutdown_hook(void (*func)(void)) {
  const nodal::SharedStateLock lock;
  if (!shutdown_hooks) return;
  const auto hooks = elements_of<ShutdownHook>(*shutdown_hooks);
  const auto match = std::find(hooks.begin(), hooks.end(), func);
  if (match != hooks.end()) remove_element(*shutdown_hooks, match - hooks.begin());
  if (array_size(shutdown_hooks) == 0) DestroyArray()(std::exchange(shutdown_hooks, nullptr));
}
