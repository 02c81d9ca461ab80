// What all built-in nodes share: one set of callbacks, which hand over to a C++ object behind the public struct.
#pragma once

#include "capi/gnn/nodes/node.h"

#include <libgnn/gnn_affine.h>
#include <libgnn/gnn_convergence.h>
#include <libgnn/gnn_divergence.h>
#include <libgnn/gnn_gaussian.h>
#include <libgnn/gnn_parallel.h>
#include <libgnn/gnn_prototype.h>

namespace nodal::gnn {

enum class Kind {
  serial,
  parallel,
  weight,
  tanh,
  logistic,
  softmax,
  quadric,
  prototype,
  gaussian,
  affine,
  fir,
  divergence,
  convergence,
  gcomm,
};

// The callbacks' arguments have the right sizes.
class Behaviour {
public:
  virtual ~Behaviour() = default;

  virtual void f(const gsl_vector &x, const gsl_vector &w, gsl_vector &y) = 0;
  virtual void dx(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, gsl_vector &dx) = 0;
  virtual void dw(const gsl_vector &x, const gsl_vector &w, const gsl_vector &dy, gsl_vector &dw) = 0;

  virtual void bind_views() {}    // points the typed views at the node's present handle
  virtual void stop_time(bool) {} // see FirKernel
};

// One block from malloc, as for any node.
struct Builtin {
  union {
    gnn_node node;
    gnn_parallel parallel;
    gnn_prototype prototype;
    gnn_gaussian gaussian;
    gnn_affine affine;
    gnn_divergence divergence;
    gnn_convergence convergence;
  };
  Kind kind;
  Behaviour *behaviour; // owned
};

// NULL for a program's own node. Told by the callbacks, since a program may give any node any type name.
Builtin *builtin(const gnn_node &node);

// Whether the node is built in, and a program has replaced none of f, dx and dw.
bool unaltered(const gnn_node &node);

// The node argument of a function that belongs to one kind.
Builtin &builtin_arg(const gnn_node *node, Kind kind);

template <class Type> Type &behaviour_arg(const gnn_node *node, Kind kind) {
  return static_cast<Type &>(*builtin_arg(node, kind).behaviour);
}

// A node under construction, which is destroyed unless it is released.
class NewNode {
public:
  NewNode(Kind kind, size_t inputs, size_t outputs, size_t parameters);

  Builtin *operator->() const { return builtin_.get(); }
  gnn_node *release() { return &builtin_.release()->node; }

  // Every node needs one: Type(builtin, arguments...).
  template <class Type, class... Arguments> NewNode &behave(const Arguments &...arguments) {
    builtin_->behaviour = new Type(*builtin_, arguments...);
    builtin_->behaviour->bind_views();
    return *this;
  }

private:
  struct Destroy {
    void operator()(Builtin *builtin) const { destroy_tree(builtin->node); }
  };
  std::unique_ptr<Builtin, Destroy> builtin_;
};

} // namespace nodal::gnn
