/* Support vector machines for classification and regression. See svm(3). */
#ifndef __SVM_H__
#define __SVM_H__

#include <stdio.h>
#include <stdlib.h>

#include "dataset.h"
#include "etc/options.h"
#include "etc/version.h"
#include "list.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A model: f(v) = sum of beta[i] kernel(x[i], v, aux, xdim), minus b, over sz support vectors.
   beta[i] is alpha[i] in regression and alpha[i] y[i] in classification. */
typedef struct SVM {
  unsigned xdim, sz, regression;
  double b;
  double *alpha;
  double **x;
  double *y;
  double aux;
  double (*kernel)(double *x1, double *x2, double aux, int dim);
} SVM;

/* Never used: it is here so that old sources compile. */
typedef struct SMORCH_CACHE {
  double **vals;
  char **status;
  unsigned *index, *invindex;
  unsigned size, used, limit, notickle;
  LIST *order, *free;
  LIST_NODE *nodes;
} SMORCH_CACHE;

/* The settings and the state of a training run. Start from a copy of SMORCH_DEFAULT. */
typedef struct SMORCH {
  unsigned xdim, sz;

  /* Settings. subset_size, eps, ultra_clever, best_step, worst_first, lazy_loop and tube_rate are ignored. */
  DATASET *data;
  double (*kernel)(double *x1, double *x2, double aux, int dim);
  unsigned cache_size, yindex, subset_size;
  double C, tol, eps, aux;
  unsigned regression;
  double regeps;
  unsigned ultra_clever, best_step, worst_first, lazy_loop, tube;
  double tube_rate, tube_final;
  int (*hook)(struct SMORCH *smorch);
  int (*finalhook)(struct SMORCH *smorch);
  void *obj;

  /* State, current whenever a hook runs. After training, alpha is the caller's to xfree. */
  unsigned epoch, num_changed;
  double objective, b;
  double *alpha, *y, *out, *kii, *temp;
  LIST_NODE **nonzero_node, **nonbound_node;
  LIST *nonzero, *nonbound, *freelist;
  SMORCH_CACHE *cache;
  unsigned *random_index, *sub_index;
  unsigned time;
  unsigned *alpha_index, *update_time;
  double *delta_alpha, *store_b;
  unsigned total_output_kern, examine_all, cache_hit, cache_miss, cache_avoid, prev_examine_all, safe_ds_pointers;
} SMORCH;

extern SMORCH SMORCH_DEFAULT;

/* Returns a model for svm_destroy, or warns and returns NULL. */
SVM *smorch_train(SMORCH *smorch);

/* For hooks: the dual objective, computed afresh, and the sum of the signed multipliers. */
double smorch_objective(SMORCH *smorch);
double smorch_constraint(SMORCH *smorch);

double svm_output(SVM *svm, double *x);
void svm_destroy(SVM *svm);

/* svm_write returns 0, or warns and returns 1. The readers warn and return NULL. Streams are left open. */
void svm_write_fp(SVM *svm, FILE *fp);
int svm_write(SVM *svm, const char *fname);
SVM *svm_read_fp(FILE *fp);
SVM *svm_read(const char *fname);

double svm_kernel_linear(double *x1, double *x2, double aux, int dim);
double svm_kernel_gauss(double *x1, double *x2, double aux, int dim);
double svm_kernel_poly(double *x1, double *x2, double aux, int dim);
double svm_kernel_tanh(double *x1, double *x2, double aux, int dim);
double svm_kernel_coulomb(double *x1, double *x2, double aux, int dim);

#ifdef __cplusplus
}
#endif

#endif
