// The callbacks that stand in for those a program leaves NULL.
#pragma once

#include <libgnn/gnn_node.h>

namespace nodal::gnn {

int default_f(gnn_node *node, const gsl_vector *x, const gsl_vector *w, gsl_vector *y); // y = x

// Central differences of the node's f. default_dw covers the parameters of its children too.
int default_dx(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dx);
int default_dw(gnn_node *node, const gsl_vector *x, const gsl_vector *w, const gsl_vector *dy, gsl_vector *dw);

} // namespace nodal::gnn
