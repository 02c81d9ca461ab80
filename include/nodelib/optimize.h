/* Minimisation of any differentiable function: the loop, its engines and their line searches.
   See optimize(3) and opt_engines(3). */
#ifndef __OPTIMIZE_H__
#define __OPTIMIZE_H__

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum OPT_RESULT {
  OPT_SUCCESS,
  /* Why a run ended, in engine_result. */
  OPT_NO_ENGINE,
  OPT_HOOK_RETURN,
  OPT_HALTF_RETURN,
  OPT_ERROR_TOL,
  OPT_DELTA_ERROR_TOL,
  OPT_DECAY_ERROR_TOL,
  OPT_DECAY_DELTA_ERROR_TOL,
  OPT_MAX_EPOCHS_REACHED,
  /* Why a line search gave up, in stepf_result. */
  OPT_MIN_DELTA_STEP,
  OPT_MIN_DELTA_ERROR,
  OPT_MAX_LINE_STEPS,
  OPT_ZERO_GRAD,
  OPT_DIV_ZERO,
  OPT_BAD_DIRECTION,
  OPT_GRAD_DIR_ORTHOGONAL,
  OPT_INTERPOLATE_FAILED,
  OPT_EXTRAPOLATE_FAILED,
  OPT_BRACKET_FAILED
} OPT_RESULT;

/* Start from a copy of OPTIMIZER_DEFAULT. */
typedef struct OPTIMIZER {
  /* The problem. */
  unsigned size;
  double (*funcf)(void *obj); /* the objective at the current weights */
  double (*gradf)(void *obj); /* the same, and stores the gradient through grads */
  double **weights, **grads;  /* size pointers each */

  /* The method, and the program's callbacks. */
  void (*engine)(struct OPTIMIZER *opt, int state); /* state 0 sets up, 1 does an epoch, -1 cleans up */
  void *obj;
  int (*hook)(void *obj); /* every hook_freq epochs; non-zero stops the run */
  unsigned hook_freq;
  int (*haltf)(void *obj); /* every epoch; non-zero stops the run */
  double (*stepf)(struct OPTIMIZER *opt, double *dir, double stepsz);

  /* Settings. */
  unsigned min_epochs, max_epochs;
  double error_tol, delta_error_tol;
  double decayed_error_tol, decayed_delta_error_tol;
  double decay; /* memory of the running averages */
  unsigned stochastic, seed;
  double rate, momentum;
  double wdecay; /* adds wdecay times the sum of the squared weights */

  /* Statistics. */
  unsigned fcalls, gcalls, epoch;
  double error, delta_error;
  double decayed_error, decayed_delta_error;
  double gradmag, stepsz; /* the squared length of the last gradient; the last step */
  unsigned stepf_result, engine_result;

  double aux1, aux2, aux3, aux4, aux5; /* the program's own */
  void *owner;                         /* the net, if the optimizer is part of one */
  void *internal;                      /* the engine's own */
} OPTIMIZER;

extern OPTIMIZER OPTIMIZER_DEFAULT;
extern const char *const opt_result_strings[]; /* indexed by OPT_RESULT */

int optimize(OPTIMIZER *opt);

/* Evaluate at `weights`, or at the current weights if that is NULL. */
double opt_eval_func(OPTIMIZER *opt, double *weights);
double opt_eval_grad(OPTIMIZER *opt, double *weights);

/* Values for engine. */
void opt_gradient_descent(OPTIMIZER *opt, int state);
void opt_conjgrad_pr(OPTIMIZER *opt, int state);
void opt_conjgrad_fr(OPTIMIZER *opt, int state);
void opt_quasinewton_dfp(OPTIMIZER *opt, int state);
void opt_quasinewton_bfgs(OPTIMIZER *opt, int state);
void opt_levenberg_marquardt(OPTIMIZER *opt, int state);

/* Values for stepf. Each moves the weights along dir and returns the step that it took. */
double opt_lnsrch_cubic(OPTIMIZER *opt, double *dir, double stepsz);
double opt_lnsrch_golden(OPTIMIZER *opt, double *dir, double stepsz);
double opt_lnsrch_hybrid(OPTIMIZER *opt, double *dir, double stepsz);

/* When opt_lnsrch_golden stops narrowing. */
extern unsigned opt_lnsrch_max_step;
extern double opt_lnsrch_step_epsilon, opt_lnsrch_function_epsilon;

/* These have no effect. Old programs assign to them. */
extern unsigned opt_lnsrch_max_bracket_step;
extern int opt_lnsrch_max_steps;
extern double opt_lnsrch_min_relative_change;

#ifdef __cplusplus
}
#endif

#endif
