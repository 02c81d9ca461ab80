// Reads a table a line at a time: comments, headers, cells, and at the end the checks that need every row.
#include "lib/text/table.h"

#include "lib/base/error.h"
#include "lib/base/format.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"

#include <algorithm>
#include <cmath>

namespace nodal {
namespace {

using std::string_view;
constexpr size_t none = string_view::npos;

enum class Separator : char { blanks = ' ', comma = ',', semicolon = ';' };

// Not <cctype>, whose answers follow the locale.
bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

bool contains(string_view text, char c) { return text.find(c) != none; }

string_view trimmed(string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// A spreadsheet's error is not a comment: dropping it would shift every later value.
string_view without_comment(string_view line) {
  static constexpr string_view errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
  for (size_t at = line.find('#'); at != none; at = line.find('#', at + 1)) {
    const auto starts_here = [&](string_view error) { return line.substr(at).starts_with(error); };
    if (std::none_of(std::begin(errors), std::end(errors), starts_here)) return line.substr(0, at);
  }
  return line;
}

Separator separator_of(string_view line) {
  return contains(line, ';') ? Separator::semicolon : contains(line, ',') ? Separator::comma : Separator::blanks;
}

// Visits the cells of a trimmed line, each without its blanks and quotes.
template <class Visitor> void for_each_cell(string_view line, Separator separator, const Visitor &visit) {
  for (;;) {
    const size_t end = separator == Separator::blanks
                           ? std::find_if(line.begin(), line.end(), [](char c) { return is_blank(c); }) - line.begin()
                           : std::min(line.find(static_cast<char>(separator)), line.size());
    const string_view cell = trimmed(line.substr(0, end));
    visit(cell.size() >= 2 && cell.front() == '"' && cell.back() == '"' ? cell.substr(1, cell.size() - 2) : cell);
    if (end == line.size()) return;
    line = trimmed(line.substr(end + 1));
  }
}

// Takes what strtod does, a Fortran D for the exponent's E, and on request a decimal comma.
std::optional<double> number_in(string_view cell, bool decimal_comma) {
  if (cell.size() > max_number_length) return std::nullopt;
  char respelled[max_number_length];
  bool hexadecimal = false;
  std::transform(cell.begin(), cell.end(), respelled, [&](char c) {
    hexadecimal = hexadecimal || lower(c) == 'x';
    return c == ',' && decimal_comma ? '.' : lower(c) == 'd' && !hexadecimal ? 'e' : c;
  });
  return parse_number({respelled, cell.size()});
}

// NaN for a missing value, and nothing for text that is no value at all.
std::optional<double> value_in(string_view cell, Separator separator) {
  if (const std::optional<double> value = number_in(cell, separator == Separator::semicolon)) return value;
  const auto spells = [&](string_view word) {
    return std::equal(cell.begin(), cell.end(), word.begin(), word.end(), [](char a, char b) { return lower(a) == b; });
  };
  if (cell.empty() || spells("na") || spells("n/a") || cell == "#N/A") return NAN;
  return std::nullopt;
}

// Whether a cell is data, good or bad, and not a name: "0.5kg" is, and "x1" is not. So is a number in the full-width
// characters of East Asian keyboards, which would otherwise pass for a header and be lost.
bool looks_like_data(string_view cell, Separator separator) {
  const auto first = std::find_if(cell.begin(), cell.end(), [](char c) { return is_digit(c) || is_letter(c); });
  const string_view foreign(std::find_if_not(cell.begin(), first, is_ascii), first);
  const bool full_width = foreign >= "\xEF\xBC\x8B" && foreign < "\xEF\xBC\x9A"; // U+FF0B to U+FF19
  return cell.starts_with('#') || (first != cell.end() && is_digit(*first)) || full_width || value_in(cell, separator);
}

class TableReader {
public:
  TableReader(FILE *file, const char *name) : lines_(file, name) {}

  Table read() {
    while (const std::optional<string_view> whole = lines_.next()) {
      const string_view line = trimmed(without_comment(*whole));
      if (!line.empty() && (table_.rows > 0 || starts_data(line))) read_row(line);
    }
    if (table_.rows == 0 && first_header_) refuse(first_header_, "a header with no numbers after it");
    if (separator_ != Separator::blanks) square_up();
    if (could_be_decimal_commas() && table_.columns == 2)
      refuse(runs_.front().line, "the commas could separate two columns or be decimal marks; "
                                 "add a header such as x,y for the first, or write points for the second");
    return std::move(table_);
  }

private:
  // Successive rows of one shape. Empty cells at the end of a row are not stored until the table's width is known.
  struct Run {
    size_t line, rows, cells, stored;
  };

  // Until the data begin, each line chooses its own separator.
  bool starts_data(string_view line) {
    separator_ = separator_of(line);
    bool text = false, data = false;
    for_each_cell(line, separator_, [&](string_view cell) {
      text = text || !cell.empty();
      data = data || (!cell.empty() && looks_like_data(cell, separator_));
    });
    if (text && !data) {
      if (!first_header_) first_header_ = lines_.number();
      if (contains(line, ',')) commas_separate_ = true;
    }
    return data;
  }

  void read_row(string_view line) {
    size_t cells = 0, stored = 0;
    for_each_cell(line, separator_, [&](string_view cell) {
      cells++;
      if (cell.empty()) return;
      store_empty_cells(stored, cells - 1);
      table_.values.push_back(read_cell(cell, cells));
      stored = cells;
    });
    if (stored == 0) return;
    table_.rows++;

    if (separator_ == Separator::blanks) {
      store_empty_cells(stored, cells);
      if (table_.rows == 1) table_.columns = cells;
      if (cells != table_.columns && table_.ragged.empty())
        table_.ragged = message(lines_.number(),
                                format("a row of length %zu, where the first has length %zu", cells, table_.columns));
      return;
    }
    table_.columns = std::max(table_.columns, stored);
    if (runs_.empty() || runs_.back().cells != cells || runs_.back().stored != stored)
      runs_.push_back({lines_.number(), 0, cells, stored});
    runs_.back().rows++;
    if (could_be_decimal_commas() && !number_in(line, true)) commas_separate_ = true;
  }

  double read_cell(string_view cell, size_t column) {
    std::optional<double> value = decimal_commas_ ? std::nullopt : parse_number(cell); // most cells need no more
    if (!value) value = value_in(cell, separator_);
    if (!value) {
      if (cell.size() > max_number_length)
        lines_.refuse("%s is longer than %zu bytes", quoted(cell).c_str(), max_number_length);
      lines_.refuse("%s in column %zu is not a number%s", quoted(cell).c_str(), column, advice(cell));
    }
    if (std::isnan(*value)) note_missing(lines_.number(), column, cell);
    if (separator_ == Separator::semicolon) {
      decimal_points_ = decimal_points_ || contains(cell, '.');
      decimal_commas_ = decimal_commas_ || contains(cell, ',');
      if (decimal_points_ && decimal_commas_)
        lines_.refuse("%s has another decimal mark than the numbers before it", quoted(cell).c_str());
    }
    return *value;
  }

  const char *advice(string_view cell) const {
    if (!std::all_of(cell.begin(), cell.end(), is_ascii)) return "; it has a character that is not ASCII";
    if (contains(cell, '.') && contains(cell, ',') && separator_ == Separator::semicolon)
      return "; write numbers without grouping their digits";
    if (table_.rows == 0 && !first_header_ && is_letter(cell.front()))
      return "; if the line is a title or header, start it with #";
    if (separator_ == Separator::comma && cell.find_first_of(" \t\"") != none)
      return "; commas separate this file's cells, so numbers need a decimal point and no grouping";
    if (separator_ == Separator::blanks && separator_of(cell) != Separator::blanks)
      return "; blanks separate the cells of the first row, and so of every row";
    return "";
  }

  void store_empty_cells(size_t first, size_t end) {
    if (first == end) return;
    note_missing(lines_.number(), first + 1, "");
    table_.values.insert(table_.values.end(), end - first, NAN);
  }

  void note_missing(size_t line, size_t column, string_view cell) {
    if (first_missing_ && first_missing_ <= line) return;
    first_missing_ = line;
    table_.missing = message(line, format("a missing value, %s, in column %zu", quoted(cell).c_str(), column));
  }

  // Gives every row the table's width, now that it is known.
  void square_up() {
    const size_t width = table_.columns;
    for (const Run &run : runs_) {
      if (run.cells < width)
        refuse(run.line, format("a row of length %zu in a table of %zu columns", run.cells, width));
      if (run.stored < width) note_missing(run.line, run.stored + 1, "");
    }
    std::vector<double> &values = table_.values;
    const size_t stored = values.size();
    values.resize(table_.rows * width);
    double *from = values.data() + stored, *to = values.data() + values.size();
    for (auto run = runs_.rbegin(); from != to; ++run)
      for (size_t row = 0; row < run->rows; row++) {
        double *const gap = to - (width - run->stored);
        std::fill(gap, to, NAN);
        if (gap != from) std::copy_backward(from - run->stored, from, gap);
        from -= run->stored;
        to -= width;
      }
  }

  bool could_be_decimal_commas() const { return separator_ == Separator::comma && !commas_separate_; }

  std::string message(size_t line, const std::string &cause) const { return lines_.place(line) + ": " + cause; }
  [[noreturn]] void refuse(size_t line, const std::string &cause) const {
    throw Error(Fault::format, message(line, cause));
  }

  LineReader lines_;
  Table table_;
  std::vector<Run> runs_;
  Separator separator_ = Separator::blanks;
  size_t first_header_ = 0, first_missing_ = 0; // line numbers; 0 for none
  bool commas_separate_ = false, decimal_points_ = false, decimal_commas_ = false;
};

} // namespace

Table read_table(FILE *file, const char *name) { return TableReader(file, name).read(); }

Table read_table(const char *path) { return read_table(open_input(path).get(), path); }

} // namespace nodal
