#include "capi/nodelib/nn/syntax.h"

#include "lib/base/error.h"
#include "lib/net/limits.h"
#include "lib/text/files.h"

#include <algorithm>
#include <charconv>
#include <climits>

namespace nodal::nodelib {
namespace {

class Tokens {
public:
  Tokens(std::string_view text, std::string_view delimiters) : text_(text), rest_(text), delimiters_(delimiters) {
    advance();
  }

  std::string_view next() const { return next_; }

  void advance() {
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    const auto delimiter = [&](char c) { return delimiters_.find(c) != std::string_view::npos; };
    const auto *const first = std::ranges::find_if_not(rest_, blank);
    const auto *last = std::find_if(first, rest_.end(), [&](char c) { return blank(c) || delimiter(c); });
    if (last == first && first != rest_.end()) ++last;
    next_ = {first, last};
    rest_ = {last, rest_.end()};
  }

  bool accept(std::string_view token) { return next_ == token && (advance(), true); }

  void expect(std::string_view token) {
    if (!accept(token)) refuse(quoted(token).c_str());
  }

  // The leading digits of a token; the rest of it is ignored.
  int number(const char *what) {
    unsigned value = 0;
    const std::errc error = std::from_chars(next_.begin(), next_.end(), value).ec;
    if (error == std::errc::invalid_argument) refuse(what);
    advance();
    return error == std::errc() && value < INT_MAX ? static_cast<int>(value) : INT_MAX;
  }

  [[noreturn]] void refuse(const char *expected) const {
    fail(Fault::format, "expected %s but found %s in %s", expected, next_.empty() ? "the end" : quoted(next_).c_str(),
         quoted(text_).c_str());
  }

private:
  std::string_view text_, rest_, delimiters_, next_;
};

std::vector<Place> parse_places(Tokens &tokens, std::string_view end) {
  std::vector<Place> places;
  do {
    const bool slab = tokens.accept("(");
    places.push_back({tokens.number("a layer number")});
    if (slab) places.back().slab = tokens.number("a slab number"), tokens.expect(")");
    if (places.size() > max_slabs) fail(Fault::format, "a link has at most %zu items on each side", max_slabs);
  } while (!tokens.accept(end));
  return places;
}

} // namespace

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

Shape parse_shape(std::string_view text) {
  Tokens tokens(text, "()");
  Shape shape;
  size_t slabs = 0, nodes = 0;
  do {
    const bool group = tokens.accept("(");
    shape.emplace_back();
    do {
      const size_t size = tokens.number("a number of nodes");
      if (size == 0) fail(Fault::format, "a slab needs at least one node, in %s", quoted(text).c_str());
      slabs++, nodes += size;
      if (slabs > max_slabs || nodes > max_nodes)
        fail(Fault::format, "a net has at most %zu slabs and %zu nodes, unlike %s", max_slabs, max_nodes,
             quoted(text).c_str());
      shape.back().push_back(size);
    } while (group && !tokens.accept(")"));
  } while (!tokens.next().empty());
  return shape;
}

LinkSyntax parse_link(std::string_view text) {
  const std::string line = link_on_one_line(text);
  Tokens tokens(line, "()->");
  LinkSyntax link;
  link.sources = parse_places(tokens, "-");
  if (!tokens.accept("-")) {
    const char letter = tokens.next().size() == 1 ? tokens.next()[0] : '?';
    if ((letter < 'a' || letter > 'z') && (letter < 'A' || letter > 'Z')) tokens.refuse("one letter");
    link.letter = letter;
    tokens.advance();
    tokens.expect("-");
  }
  tokens.expect(">");
  link.destinations = parse_places(tokens, "");
  return link;
}

std::string link_on_one_line(std::string_view text) {
  std::string line;
  bool comment = false;
  for (const char c : text) {
    comment = c != '\n' && (comment || c == '#');
    if (!comment) line += c == '\n' || c == '\r' ? ' ' : c;
  }
  return line;
}

} // namespace nodal::nodelib
