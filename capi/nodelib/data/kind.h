// What the built-in kinds of data set share: their five C methods, and the bulk access that DatasetRows uses.
#pragma once

#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"
#include "lib/linalg/matrix.h"

#include <algorithm>
#include <nodelib/dataset.h>

namespace nodal::nodelib {

enum class Side : bool { x, y };

// A request for one side of one pattern. A view renumbers and reorders these as it passes them down.
struct Pick {
  size_t pattern;
  double *to;
};

struct Kind {
  DATASET_METHOD method;
  bool (*runs_program_code)(void *instance);
  ConstMatrix (*view)(void *instance, Side side);
  void (*copy)(void *instance, Side side, std::span<Pick> picks, size_t width);
};

extern const Kind matrix_kind, dblptr_kind, series_kind, file_kind, fifo_kind, subset_kind, isubset_kind, union_kind;

inline void check_pattern(size_t pattern, size_t size) {
  if (pattern >= size) fail(Fault::argument, "there is no pattern %zu in a data set of %zu", pattern, size);
}

// Any data set, built in or not, through its own methods.
inline const DATASET_METHOD &method_of(const DATASET *set) {
  return *non_null(non_null(set, "the data set")->method, "the data set's method");
}
inline size_t size_of(const DATASET *set) { return method_of(set).size(set->instance); }
inline size_t width_of(const DATASET *set, Side side) {
  return (side == Side::x ? method_of(set).x_size : method_of(set).y_size)(set->instance);
}
inline double *vector_of(const DATASET *set, Side side, unsigned pattern) {
  return (side == Side::x ? method_of(set).x : method_of(set).y)(set->instance, pattern);
}

// Whether a program's methods or decoders lie beneath the set. If not, the next two write to nothing that is shared.
bool runs_program_code(const DATASET *set);

// One side of every pattern, if it lies in memory as a matrix. Otherwise absent.
ConstMatrix view_of(const DATASET *set, Side side);

// Copies the first `width` values of each picked vector, or throws. The picks are used up.
void copy_vectors(const DATASET *set, Side side, std::span<Pick> picks, size_t width);

inline void deliver(const double *vector, const Pick &pick, size_t width) {
  if (!vector) fail(Fault::argument, "the data set gave NULL for pattern %zu", pick.pattern);
  if (width == 1) // most targets are single, and a call of memmove would cost several times the copy
    *pick.to = *vector;
  else
    std::copy_n(vector, width, pick.to);
}

// Makes a Kind from a struct whose one field, `self`, refers to the instance. It has size(), width(side) and
// vector(side, pattern), which may throw; and runs_program_code(), view(side) and copy(side, picks, width) wherever the
// defaults below do not suit.
template <class Set> class KindOf {
  static Set set(void *instance) {
    return {*non_null(static_cast<std::remove_reference_t<decltype(Set::self)> *>(instance), "the instance")};
  }

  static unsigned size(void *instance) {
    return guarded("dataset_size", 0U, [&] { return static_cast<unsigned>(set(instance).size()); });
  }
  template <Side side> static unsigned width(void *instance) {
    return guarded(side == Side::x ? "dataset_x_size" : "dataset_y_size", 0U,
                   [&] { return static_cast<unsigned>(set(instance).width(side)); });
  }
  static bool runs_program_code(void *instance) {
    if constexpr (requires { &Set::runs_program_code; }) return set(instance).runs_program_code();
    return false;
  }
  static ConstMatrix view(void *instance, Side side) {
    if constexpr (requires { &Set::view; }) return set(instance).view(side);
    return {};
  }
  static void copy(void *instance, Side side, std::span<Pick> picks, size_t width) {
    const Set from = set(instance);
    if constexpr (requires { &Set::copy; })
      from.copy(side, picks, width);
    else
      for (const Pick &pick : picks) deliver(from.vector(side, pick.pattern), pick, width);
  }

public:
  template <Side side> static double *vector(void *instance, unsigned pattern) {
    return guarded(side == Side::x ? "dataset_x" : "dataset_y", static_cast<double *>(nullptr),
                   [&] { return set(instance).vector(side, pattern); });
  }

  static constexpr Kind make(double *(*x)(void *, unsigned) = vector<Side::x>,
                             double *(*y)(void *, unsigned) = vector<Side::y>) {
    return {{size, width<Side::x>, width<Side::y>, x, y}, runs_program_code, view, copy};
  }
};

} // namespace nodal::nodelib
