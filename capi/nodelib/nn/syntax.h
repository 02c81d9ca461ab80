// The little languages of nn_create and nn_link. Bad text throws.
#pragma once

#include "lib/net/topology.h"

#include <string>
#include <string_view>

namespace nodal::nodelib {

using Shape = std::vector<std::vector<size_t>>; // the sizes of each layer's slabs

Shape parse_shape(std::string_view text);

struct LinkSyntax {
  std::vector<Place> sources, destinations; // in the order of writing, and not checked against any net
  char letter = 'l';
};

LinkSyntax parse_link(std::string_view text);

// The same link on one line, without comments.
std::string link_on_one_line(std::string_view text);

// White space as a saved net has it, around a line's data and between its numbers.
bool is_blank(char c);
std::string_view trimmed(std::string_view text);

} // namespace nodal::nodelib
