/* Outputs, costs and gradients over many patterns. See gnn_evaluation(3). */
#ifndef _GNN_EVALUATION_H_
#define _GNN_EVALUATION_H_

#include <gsl/gsl_matrix.h>

#include "gnn_criterion.h"
#include "gnn_dataset.h"
#include "gnn_node.h"
#include "gnn_output.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In all of these, n is the number of inputs, m of outputs, l of parameters and P of patterns. Arguments s and n
 * are a first pattern and a count. Only the constructors can make one. */
typedef struct _gnn_eval gnn_eval;
typedef struct _gnn_grad gnn_grad;
typedef struct _gnn_line gnn_line;

typedef enum { gnnGradE, gnnGradDx, gnnGradDw } gnn_grad_eval;
typedef enum { gnnLineE, gnnLineDE } gnn_line_eval;

struct _gnn_eval {
  gnn_node *node;
  gnn_input *input;
  gnn_output *output;
  size_t n, m, l, P;
  gsl_vector *y;
};

struct _gnn_grad {
  gnn_node *node;
  gnn_criterion *crit;
  gnn_dataset *data;
  size_t n, m, l, P;
  double p, e; /* these two lines are work space */
  gsl_vector *y, *w, *dy, *dx, *dw, *h;
  double mp, me;         /* the sum of the pattern weights; the mean cost */
  gsl_vector *mdx, *mdw; /* the mean gradients by the inputs and by the parameters */
};

struct _gnn_line {
  gnn_grad *grad;
  gsl_vector *w, *d, *dbuf; /* origin, direction, work space */
  double error, derivative;
};

gnn_eval *gnn_eval_new(gnn_node *node, gnn_input *in, gnn_output *out);
void gnn_eval_destroy(gnn_eval *eval);
int gnn_eval_pats(gnn_eval *eval, size_t s, size_t n);
int gnn_eval_all(gnn_eval *eval);

#define GNN_EVAL_GET_NODE(eval) ((eval)->node)
#define GNN_EVAL_GET_INPUT(eval) ((eval)->input)
#define GNN_EVAL_GET_OUTPUT(eval) ((eval)->output)
#define GNN_EVAL_INPUT_SIZE(eval) ((eval)->n)
#define GNN_EVAL_OUTPUT_SIZE(eval) ((eval)->m)
#define GNN_EVAL_PARAMETER_SIZE(eval) ((eval)->l)
#define GNN_EVAL_AMOUNT(eval) ((eval)->P)

gnn_grad *gnn_grad_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data);
void gnn_grad_destroy(gnn_grad *grad);
int gnn_grad_pats(gnn_grad *grad, gnn_grad_eval flag, size_t s, size_t n);
int gnn_grad_all(gnn_grad *grad, gnn_grad_eval flag);

#define GNN_GRAD_GET_NODE(grad) ((grad)->node)
#define GNN_GRAD_INPUT_SIZE(grad) ((grad)->n)
#define GNN_GRAD_OUTPUT_SIZE(grad) ((grad)->m)
#define GNN_GRAD_PARAMETER_SIZE(grad) ((grad)->l)
#define GNN_GRAD_AMOUNT(grad) ((grad)->P)
#define GNN_GRAD_E(grad) ((grad)->me)
#define GNN_GRAD_DX(grad) ((grad)->mdx)
#define GNN_GRAD_DW(grad) ((grad)->mdw)
#define GNN_GRAD_SUMP(grad) ((grad)->mp)

gnn_line *gnn_line_new(gnn_grad *grad, gsl_vector *direction);
void gnn_line_destroy(gnn_line *line);
int gnn_line_set_direction(gnn_line *line, const gsl_vector *dir);
const gsl_vector *gnn_line_get_direction(gnn_line *line);
int gnn_line_set_origin(gnn_line *line, const gsl_vector *origin);
const gsl_vector *gnn_line_get_origin(gnn_line *line);
int gnn_line_pats(gnn_line *line, double alpha, gnn_line_eval flag, size_t s, size_t n);
int gnn_line_all(gnn_line *line, double alpha, gnn_line_eval flag);

#define GNN_LINE_E(line) ((line)->error)
#define GNN_LINE_DE(line) ((line)->derivative)
#define GNN_LINE_DIR(line) ((line)->d)
#define GNN_LINE_ORIGIN(line) ((line)->w)

#ifdef __cplusplus
}
#endif

#endif
