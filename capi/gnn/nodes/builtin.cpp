// The callbacks of the built-in nodes, by which they are also recognised.
#include "capi/gnn/nodes/builtin.h"

namespace nodal::gnn {
namespace {

constexpr const char *type_names[] = {
    "gnn_serial",    "gnn_parallel", "gnn_weight", "gnn_tanh", "gnn_logistic",   "gnn_softmax",     "gnn_quadric",
    "gnn_prototype", "gnn_gaussian", "gnn_affine", "gnn_fir",  "gnn_divergence", "gnn_convergence", "gnn_gcomm",
};
static_assert(std::size(type_names) == static_cast<size_t>(Kind::gcomm) + 1);

const char *type_name(Kind kind) { return type_names[static_cast<size_t>(kind)]; }

Builtin *enclosing(const gnn_node *node) { return reinterpret_cast<Builtin *>(const_cast<gnn_node *>(node)); }

int builtin_f(gnn_node *node, const gsl_vector *x, const gsl_vector *w, gsl_vector *y) {
  return guarded(node->type, [&] { enclosing(node)->behaviour->f(*x, *w, *y); });
}

int builtin_dx(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dx) {
  return guarded(node->type, [&] { enclosing(node)->behaviour->dx(*x, *w, *dy, *dx); });
}

int builtin_dw(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dw) {
  return guarded(node->type, [&] { enclosing(node)->behaviour->dw(*x, *w, *dy, *dw); });
}

void builtin_destroy(gnn_node *node) { delete enclosing(node)->behaviour; }

} // namespace

Builtin *builtin(const gnn_node &node) {
  bool ours = node.destroy == builtin_destroy || node.f == builtin_f || node.dx == builtin_dx || node.dw == builtin_dw;
  return ours ? enclosing(&node) : nullptr;
}

bool unaltered(const gnn_node &node) { return node.f == builtin_f && node.dx == builtin_dx && node.dw == builtin_dw; }

Builtin &builtin_arg(const gnn_node *node, Kind kind) {
  Builtin *own = builtin(required("the node", node));
  if (!own || own->kind != kind) fail(Fault::argument, "the node was not made by %s_new", type_name(kind));
  return *own;
}

NewNode::NewNode(Kind kind, size_t inputs, size_t outputs, size_t parameters) : builtin_(allocate<Builtin>()) {
  builtin_->kind = kind;
  init_node(builtin_->node, type_name(kind), builtin_f, builtin_dx, builtin_dw, builtin_destroy);
  set_sizes(builtin_->node, inputs, outputs, parameters);
}

} // namespace nodal::gnn
