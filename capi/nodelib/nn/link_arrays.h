// The six weight arrays that a link can have, each in four roles, and the storage behind them.
#pragma once

#include "lib/linalg/matrix.h"

#include <nodelib/nn.h>

#include <array>
#include <string>
#include <vector>

namespace nodal::nodelib {

enum class Role { weights, gradient, direction, gradient_tangent }; // the prefixes none, d, R and Rd
inline constexpr Role roles[] = {Role::weights, Role::gradient, Role::direction, Role::gradient_tangent};

struct ArrayShape {
  int bit; // NN_W...
  char letter;
  size_t rank;
  std::array<size_t, 3> extents; // 1 past the rank

  size_t size() const { return extents[0] * extents[1] * extents[2]; }
};

// In flat order.
std::array<ArrayShape, 6> array_shapes(const NN_LINK &link);
std::array<double *, 6> array_starts(const NN_LINK &link, Role role); // null where the link has none

// How many weights the arrays named by `bits` hold. A double, since the count may be absurd.
double count_weights(const NN_LINK &link, int bits);

// The library's side of a link. In each role its arrays lie end to end, which is how the core wants them.
struct OwnedLink : NN_LINK {
  int array_bits = 0;
  bool in_tables = true; // whether it was unlocked at the latest refresh
  std::string text;
  std::vector<NN_LAYERLIST> ends;    // the cells of `source` and `dest`
  std::vector<NN_LINKLIST> mentions; // its cells in their `out` and `in`

  OwnedLink() : NN_LINK() {}

  // Makes the arrays that array_bits names, filled with zeros.
  void allocate();

  Vector block(Role role) const { return blocks_.row(static_cast<size_t>(role)); }
  bool trained() const { return in_tables && need_grads; }

private:
  Buffer storage_;
  Matrix blocks_;
  std::vector<double *> rows_;
  std::vector<double **> planes_;
};

// For range-for over the layers of an NN_LAYERLIST.
struct Ends {
  const NN_LAYERLIST *cell;

  Ends begin() const { return *this; }
  static Ends end() { return {nullptr}; }
  NN_LAYER &operator*() const { return *cell->layer; }
  void operator++() { cell = cell->cdr; }
  bool operator==(const Ends &) const = default;
};

template <class List> size_t length(const List *list) {
  size_t count = 0;
  for (; list; list = list->cdr) count++;
  return count;
}

} // namespace nodal::nodelib
