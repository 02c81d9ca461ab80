// One pattern through a node's stored callbacks. An empty x or dy in the node means that step has not been taken.
#include "capi/gnn/nodes/defaults.h"
#include "capi/gnn/nodes/node.h"

namespace nodal::gnn {

void evaluate_f(gnn_node &node, const gsl_vector &x, gsl_vector &y) {
  vector_arg("x", &x, node.n);
  vector_arg("y", &y, node.m);
  node.x = gsl_view(column(x));
  node.dy = {};
  int status = (node.f ? node.f : default_f)(&node, &x, node.ph->w, &y);
  if (status != GSL_SUCCESS) node.x = {};
  pass_up(status);
}

void evaluate_dx(gnn_node &node, const gsl_vector &dy, gsl_vector &dx) {
  vector_arg("dy", &dy, node.m);
  vector_arg("dx", &dx, node.n);
  require(node.x.data, "the node has not been evaluated on an input");
  node.dy = gsl_view(column(dy));
  int status = (node.dx ? node.dx : default_dx)(&node, &node.x, node.ph->w, &dy, &dx);
  if (status != GSL_SUCCESS) node.dy = {};
  pass_up(status);
}

void add_dw(gnn_node &node) {
  require(node.dy.data, "dx must be evaluated after the latest input, and before dw");
  // Differences for dx give the children no dy, and without that the node's own dw could not do their part.
  bool differenced = !node.dw || (node.nsub && (!node.dx || node.dx == default_dx));
  pass_up((differenced ? default_dw : node.dw)(&node, &node.x, node.ph->w, &node.dy, node.ph->dw));
}

void evaluate_dw(gnn_node &node, const Matrix &dw) {
  add_dw(node);
  for (gnn_phandle &handle : Handles(*node.pb)) zero_frozen_gradient(handle);
  gather_gradient(*node.pb, dw);
}

} // namespace nodal::gnn

using namespace nodal::gnn;

static int checked_f(const char *function, gnn_node *node, const gsl_vector *x, gsl_vector *y) {
  return guarded(function, [&] { evaluate_f(node_arg(node), required("x", x), required("y", y)); });
}

static int checked_dx(const char *function, gnn_node *node, const gsl_vector *dy, gsl_vector *dx) {
  return guarded(function, [&] { evaluate_dx(node_arg(node), required("dy", dy), required("dx", dx)); });
}

int gnn_node_evaluate_init(gnn_node *node) {
  return guarded(__func__, [&] { evaluate_init(node_arg(node)); });
}

int gnn_node_evaluate_f(gnn_node *node, const gsl_vector *x, gsl_vector *y) { return checked_f(__func__, node, x, y); }

int gnn_node_evaluate_dx(gnn_node *node, const gsl_vector *dy, gsl_vector *dx) {
  return checked_dx(__func__, node, dy, dx);
}

int gnn_node_evaluate_dw(gnn_node *node, gsl_vector *dw) {
  return guarded(__func__, [&] {
    gnn_node &root = node_arg(node);
    evaluate_dw(root, column_arg("dw", dw, parameter_count(*root.pb)));
  });
}

int gnn_node_eval_f(gnn_node *node, const gsl_vector *x, gsl_vector *y) { return checked_f(__func__, node, x, y); }

int gnn_node_eval_dx(gnn_node *node, const gsl_vector *dy, gsl_vector *dx) {
  return checked_dx(__func__, node, dy, dx);
}

int gnn_node_eval_dw(gnn_node *node) {
  return guarded(__func__, [&] { add_dw(node_arg(node)); });
}
