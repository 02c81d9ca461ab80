/* Layout of OPTIMIZER, result codes, defaults, and the types and initial values of the globals. */
#include <nodelib.h>
#include <stddef.h>

#include "probe.h"

/* Legacy programs declare these themselves, so the header's types must agree with them. */
extern double opt_lnsrch_step_epsilon, opt_lnsrch_function_epsilon, opt_lnsrch_min_relative_change;
extern unsigned opt_lnsrch_max_step, opt_lnsrch_max_bracket_step;
extern int opt_lnsrch_max_steps, svd_original;

#define PLACE(f) printf("%s at %zu size %zu", #f, offsetof(OPTIMIZER, f), sizeof OPTIMIZER_DEFAULT.f)
#define POINTER(f) (PLACE(f), printf(" %s\n", OPTIMIZER_DEFAULT.f ? "set" : "null"))
#define NUMBER(f) (PLACE(f), printf(" %s %.12e\n", TYPE(OPTIMIZER_DEFAULT.f), (double)OPTIMIZER_DEFAULT.f))
#define TYPE(x) _Generic((x), int: "int", unsigned: "unsigned", double: "double", default: "other")
#define GLOBAL(g) printf("%s %s %.12e\n", #g, TYPE(g), (double)(g))
#define CODE(c) printf("%s %d\n", #c, (int)(c))

int main(void) {
  int i, worded = 1;

  printf("OPTIMIZER size %zu, OPT_RESULT size %zu\n", sizeof(OPTIMIZER), sizeof(OPT_RESULT));
  NUMBER(size);
  POINTER(funcf);
  POINTER(gradf);
  POINTER(weights);
  POINTER(grads);
  POINTER(engine);
  POINTER(obj);
  POINTER(hook);
  NUMBER(hook_freq);
  POINTER(haltf);
  POINTER(stepf);
  NUMBER(min_epochs);
  NUMBER(max_epochs);
  NUMBER(error_tol);
  NUMBER(delta_error_tol);
  NUMBER(decayed_error_tol);
  NUMBER(decayed_delta_error_tol);
  NUMBER(decay);
  NUMBER(stochastic);
  NUMBER(seed);
  NUMBER(rate);
  NUMBER(momentum);
  NUMBER(wdecay);
  NUMBER(fcalls);
  NUMBER(gcalls);
  NUMBER(epoch);
  NUMBER(error);
  NUMBER(delta_error);
  NUMBER(decayed_error);
  NUMBER(decayed_delta_error);
  NUMBER(gradmag);
  NUMBER(stepsz);
  NUMBER(stepf_result);
  NUMBER(engine_result);
  NUMBER(aux1);
  NUMBER(aux2);
  NUMBER(aux3);
  NUMBER(aux4);
  NUMBER(aux5);
  POINTER(owner);
  POINTER(internal);
  check("default engine is Polak-Ribiere", OPTIMIZER_DEFAULT.engine == opt_conjgrad_pr);
  check("default line search is cubic", OPTIMIZER_DEFAULT.stepf == opt_lnsrch_cubic);

  CODE(OPT_SUCCESS);
  CODE(OPT_NO_ENGINE);
  CODE(OPT_HOOK_RETURN);
  CODE(OPT_HALTF_RETURN);
  CODE(OPT_ERROR_TOL);
  CODE(OPT_DELTA_ERROR_TOL);
  CODE(OPT_DECAY_ERROR_TOL);
  CODE(OPT_DECAY_DELTA_ERROR_TOL);
  CODE(OPT_MAX_EPOCHS_REACHED);
  CODE(OPT_MIN_DELTA_STEP);
  CODE(OPT_MIN_DELTA_ERROR);
  CODE(OPT_MAX_LINE_STEPS);
  CODE(OPT_ZERO_GRAD);
  CODE(OPT_DIV_ZERO);
  CODE(OPT_BAD_DIRECTION);
  CODE(OPT_GRAD_DIR_ORTHOGONAL);
  CODE(OPT_INTERPOLATE_FAILED);
  CODE(OPT_EXTRAPOLATE_FAILED);
  CODE(OPT_BRACKET_FAILED);
  for (i = 0; i <= OPT_BRACKET_FAILED; i++) worded &= opt_result_strings[i] && opt_result_strings[i][0];
  check("every code has a string", worded);
  CODE(KMEANS_RANDOM_EXEMPLARS);
  CODE(KMEANS_RANDOM_PARTITION);
  CODE(KMEANS_SEQ_PARTITION);

  GLOBAL(opt_lnsrch_step_epsilon);
  GLOBAL(opt_lnsrch_function_epsilon);
  GLOBAL(opt_lnsrch_max_step);
  GLOBAL(opt_lnsrch_max_bracket_step);
  GLOBAL(opt_lnsrch_max_steps);
  GLOBAL(opt_lnsrch_min_relative_change);
  GLOBAL(svd_original);
  GLOBAL(nn_kmeans_online);
  GLOBAL(nn_kmeans_maxiters);
  GLOBAL(nn_kmeans_clusinit);
  GLOBAL(nn_kmeans_minfrac);
  GLOBAL(nn_rbf_centers_random);
  GLOBAL(nn_smlp_centers_random);
  GLOBAL(nn_rbf_basis_normalized);
  return 0;
}
