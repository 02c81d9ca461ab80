// The life of criteria, inputs, outputs, data sets and trainers: structs from malloc that begin with a public base.
#pragma once

#include "capi/gnn/vectors.h"

#include <libgnn/gnn_trainer.h>

#include <cmath>
#include <cstring>

namespace nodal::gnn {

// Runs the kind's hook, and frees the object with its copy of the type's name.
template <class Base> void destroy(Base *object) {
  if (!object) return;
  const char *type = nullptr;
  if constexpr (requires { object->type; }) type = object->type;
  if (object->destroy) object->destroy(object);
  std::free(const_cast<char *>(type));
  std::free(object);
}
void destroy(gnn_trainer *trainer); // and its gnn_grad

template <class Kind> Kind &as(typename Kind::Base *object) { return *reinterpret_cast<Kind *>(object); }
template <class Kind> auto *base_of(Kind *object) { return reinterpret_cast<typename Kind::Base *>(object); }

struct Destroy {
  template <class Object> void operator()(Object *object) const {
    if constexpr (requires { typename Object::Base; })
      destroy(base_of(object));
    else
      destroy(object);
  }
};
template <class Object> using Owned = std::unique_ptr<Object, Destroy>;

// The destroy hook of a built-in kind, by whose address the kind is known.
template <class Kind> void destruct(typename Kind::Base *object) { as<Kind>(object).~Kind(); }

// A zeroed object that can be destroyed at any stage. So that a failed constructor takes nothing, it adopts its
// arguments last.
template <class Kind> Owned<Kind> create() {
  static_assert(std::is_nothrow_default_constructible_v<Kind>);
  Kind *object = new (allocate<Kind>()) Kind();
  base_of(object)->destroy = destruct<Kind>;
  return Owned<Kind>(object);
}

template <class Kind> bool is_kind(const typename Kind::Base &object) { return object.destroy == destruct<Kind>; }

template <class Kind> Kind &kind_arg(typename Kind::Base *object) {
  if (!object || !is_kind<Kind>(*object)) fail(Fault::argument, "the argument is not a %s", Kind::name);
  return as<Kind>(object);
}

// Programs call hooks directly, so one that was left out is replaced by one that does nothing.
template <class Result, class Base> auto or_nothing(Result (*hook)(Base *)) -> Result (*)(Base *) {
  return hook ? hook : +[](Base *) { return Result(); };
}

template <class Base> void reset(Base &object) {
  if (object.reset) pass_up(object.reset(&object));
}

inline const char *copy_of_type(const char *type) {
  size_t size = std::strlen(&required("the type", type)) + 1;
  return static_cast<const char *>(std::memcpy(allocate<char>(size), type, size));
}

inline double positive_arg(const char *name, double value) {
  if (finite_arg(name, value) <= 0) fail(Fault::argument, "%s is %g, but must be above 0", name, value);
  return value;
}

inline double non_negative_arg(const char *name, double value) {
  if (finite_arg(name, value) < 0) fail(Fault::argument, "%s is %g, but must not be negative", name, value);
  return value;
}

// Unlike a vector's length, a number of patterns may exceed INT_MAX.
inline size_t count_arg(const char *name, size_t count) {
  if (count == 0) fail(Fault::argument, "%s is 0", name);
  return count;
}

inline void require_equal(const char *one, size_t size, const char *other, size_t other_size) {
  if (size != other_size) fail(Fault::argument, "%s is %zu, but %s is %zu", one, size, other, other_size);
}

// Consecutive patterns: what an (s, n) pair of arguments stands for.
struct Range {
  size_t first, count;
};

inline Range range_arg(size_t s, size_t n, size_t total) {
  if (s >= total || n == 0) fail(Fault::argument, "%zu patterns from number %zu include none of the %zu", n, s, total);
  return {s, n < total - s ? n : total - s};
}

} // namespace nodal::gnn
