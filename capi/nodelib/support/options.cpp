// Command lines: parsing by a table of options, and the summary of that table.
#include "capi/nodelib/support/report.h"
#include "lib/base/format.h"
#include "lib/text/numbers.h"

#include <nodelib/misc.h>

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

using Parser = int (*)(char **argv, int argc, OPTION *options, int *cargc, int opti, void *obj);

// The entries before the first that has no name.
template <class Entry> std::span<Entry> entries(Entry *table) {
  size_t count = 0;
  while (table && table[count].name) count++;
  return {table, count};
}

template <class Entry> Entry *find_named(Entry *table, std::string_view name) {
  for (Entry &entry : entries(table))
    if (name == entry.name) return &entry;
  return nullptr;
}

// Calls `visit` with the variable that an option sets, in its own type. Other options have none.
template <class Visit> void visit_variable(const OPTION &option, const Visit &visit) {
  if (!option.ptr) return;
  switch (option.type) {
  case SL_U_CHAR:
  case SL_S_CHAR: return visit(*static_cast<char *>(option.ptr));
  case SL_U_SHORT: return visit(*static_cast<unsigned short *>(option.ptr));
  case SL_S_SHORT: return visit(*static_cast<short *>(option.ptr));
  case SL_U_INT: return visit(*static_cast<unsigned *>(option.ptr));
  case SL_S_INT: return visit(*static_cast<int *>(option.ptr));
  case SL_U_LONG: return visit(*static_cast<unsigned long *>(option.ptr));
  case SL_S_LONG: return visit(*static_cast<long *>(option.ptr));
  case SL_FLOAT: return visit(*static_cast<float *>(option.ptr));
  case SL_DOUBLE: return visit(*static_cast<double *>(option.ptr));
  case SL_STRING: return visit(*static_cast<char **>(option.ptr));
  case SL_SET: return visit(*static_cast<OPTION_SET *>(option.ptr));
  default: return;
  }
}

// Each sets a variable from a word and gives null, or says what the word should have been.

const char *assign(char &variable, char *word) {
  variable = word[0];
  return nullptr;
}

const char *assign(char *&variable, char *word) {
  variable = word;
  return nullptr;
}

template <std::integral Integer> const char *assign(Integer &variable, char *word) {
  if constexpr (std::is_unsigned_v<Integer>)
    if (word[0] == '-') return assign(reinterpret_cast<std::make_signed_t<Integer> &>(variable), word);
  const char *start = word + (word[0] == '+' && word[1] != '-'), *end = word + std::strlen(word);
  Integer value = 0;
  const auto [stop, error] = std::from_chars(start, end, value);
  if (error == std::errc::invalid_argument || stop != end) return "needs a whole decimal number";
  if (error != std::errc()) return "needs a number of smaller magnitude";
  variable = value;
  return nullptr;
}

template <std::floating_point Real> const char *assign(Real &variable, char *word) {
  const auto value = parse_number(word);
  if (!value) return "needs a number";
  variable = static_cast<Real>(*value);
  return nullptr;
}

const char *assign(OPTION_SET &set, char *word) {
  const OPTION_SET_MEMBER *member = find_named(set.members, word);
  if (!member) return "needs one of the names listed below";
  std::memcpy(set.dest, &member->value, sizeof member->value); // the variable may be a function pointer
  return nullptr;
}

// Each gives a variable's present value as the summary shows it.

std::string shown(char value) { return value ? format("('%c')", value) : "('')"; }

std::string shown(char *value) { return format("(\"%s\")", value ? value : "(NULL)"); }

std::string shown(std::integral auto value) { return format("(%s)", std::to_string(value).c_str()); }

std::string shown(std::floating_point auto value) { return format("(%g)", value); }

std::string shown(const OPTION_SET &set) {
  std::string names;
  const char *chosen = nullptr;
  for (const OPTION_SET_MEMBER &member : entries(set.members)) {
    names.append(names.empty() ? "" : " | ").append(member.name);
    if (!chosen && std::memcmp(set.dest, &member.value, sizeof member.value) == 0) chosen = member.name;
  }
  return format("[%s] (%s)", names.c_str(), chosen ? chosen : "unknown");
}

// Adds text to a line of the summary, which continues at column `indent` after a newline or when it is full.
void append_wrapped(std::string &summary, std::string_view text, size_t indent) {
  constexpr size_t width = 75;
  while (!text.empty()) {
    const size_t length = std::min(text.find_first_of(" \n"), text.size());
    const size_t column = summary.size() - summary.rfind('\n') - 1;
    if (column > indent && column + 1 + length > width)
      summary.append("\n").append(indent, ' ');
    else if (column > indent)
      summary += ' ';
    summary += text.substr(0, length);
    if (length + 1 < text.size() && text[length] == '\n') summary.append("\n").append(indent, ' ');
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

std::string summary_of(const char *program, OPTION *options, const char *help) {
  const CLocale as_the_parser_reads;
  std::string summary = format("Usage: %s [ options ]\n", program);
  if (help && *help) summary.append(help).append(std::string_view(help).ends_with('\n') ? "" : "\n");
  size_t name_width = 0;
  for (const OPTION &option : entries(options)) name_width = std::max(name_width, std::strlen(option.name));
  for (const OPTION &option : entries(options)) {
    const size_t indent = name_width + 4;
    summary += format("  %-*s  ", int(name_width), option.name);
    append_wrapped(summary, option.help ? option.help : "", indent);
    if (option.type == SL_SWITCH && option.ptr)
      append_wrapped(summary, *static_cast<int *>(option.ptr) ? "(ON)" : "(OFF)", indent);
    visit_variable(option, [&](const auto &variable) { append_wrapped(summary, shown(variable), indent); });
    summary += '\n';
  }
  return summary;
}

void display(const char *program, OPTION *options, const char *help) {
  guarded("display_options", [&] { std::fputs(summary_of(program ? program : "", options, help).c_str(), stderr); });
}

struct CommandLine {
  int count;
  char **words;
  OPTION *options;
  const char *help;
  void *context;

  [[noreturn]] void refuse(const char *option, const char *complaint, const char *value = nullptr) const {
    std::fprintf(stderr, "%s: option \"%s\" %s", words[0], option, complaint);
    if (value) std::fprintf(stderr, ", not \"%s\"", value);
    std::fputc('\n', stderr);
    display(words[0], options, help);
    std::exit(1);
  }

  // Acts on the option whose word is at `position`, and gives the position of the first word that it leaves.
  int apply(OPTION &option, int position) const {
    const char *name = words[position];
    if (!option.ptr || option.type <= SL_NULL || option.type > SL_OTHER) refuse(name, "has nothing to set");
    if (option.type == SL_SWITCH) {
      int &state = *static_cast<int *>(option.ptr);
      state = !state;
      return position + 1;
    }
    if (option.type == SL_OTHER) {
      int next = position;
      const auto parse = reinterpret_cast<Parser>(option.ptr);
      if (parse(words, count, options, &next, int(&option - options), context) != 0 || next <= position)
        refuse(name, "is used wrongly");
      return next;
    }
    if (position + 1 == count) refuse(name, "needs a value");
    char *value = words[position + 1];
    visit_variable(option, [&](auto &variable) {
      if (const char *complaint = assign(variable, value)) refuse(name, complaint, value);
    });
    return position + 2;
  }
};

} // namespace

int get_options(int argc, char **argv, OPTION *options, const char *help, void *obj, int rest) {
  const CommandLine line{argc, argv, options, help, obj};
  for (int position = 1; position < argc;) {
    if (std::strcmp(argv[position], "-help") == 0) {
      display(argv[0], options, help);
      std::exit(0);
    }
    OPTION *option = find_named(options, argv[position]);
    if (!option && rest) return position;
    if (!option) line.refuse(argv[position], "is unknown");
    position = line.apply(*option, position);
  }
  return argc;
}

void display_options(const char *progname, OPTION *options, const char *help) { display(progname, options, help); }
