/* Minimising the cost along a line. See gnn_line_search(3). */
#ifndef _GNN_LINE_SEARCH_H_
#define _GNN_LINE_SEARCH_H_

#include "gnn_evaluation.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GNN_GOLDEN_LIMIT 100.0
#define GNN_GOLDEN_TINY 1.0e-20
#define GNN_GOLDEN_OLD 1.61803399
#define GNN_GOLDEN_R 0.61803399
#define GNN_GOLDEN_C (1.0 - GNN_GOLDEN_R)
#define GNN_BRENT_ITMAX 100
#define GNN_BRENT_CGOLD 0.3819660
#define GNN_BRENT_ZEPS 1.0e-10

int gnn_line_search_bracket(gnn_line *line, size_t s, size_t n, double *ax, double *bx, double *cx, double *fa,
                            double *fb, double *fc);

/* Narrows a bracket, stores the best step in *xmin and returns its cost. */
typedef double (*gnn_line_search_type)(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx,
                                       double *xmin, double tol);

double gnn_line_search_golden(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                              double tol);
double gnn_line_search_brent(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                             double tol);
double gnn_line_search_charalambous(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                                    double tol);
double gnn_line_search_simple(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                              double tol);

#ifdef __cplusplus
}
#endif

#endif
