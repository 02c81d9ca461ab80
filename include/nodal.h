/* nodal's own interface: fit, prune and predict with small and medium neural networks. See nodal_fit(3).
 *
 * Arrays are row-major, with a row for each case, and no pointer to one is kept after a call. A call that fails
 * leaves its objects as they were. Any number of threads may use an object at once through const pointers. */
#ifndef NODAL_H
#define NODAL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NODAL_VERSION_MAJOR 1
#define NODAL_VERSION_MINOR 0
#define NODAL_VERSION_PATCH 0
#define NODAL_VERSION "1.0.0"

typedef struct nodal_model nodal_model;
typedef struct nodal_options nodal_options;
struct NN; /* of <nodelib.h> */

/* Codes travel as plain ints, which every language can pass. Their values never change. */
typedef int nodal_status;
enum {
  NODAL_OK = 0,
  NODAL_ERROR_ARGUMENT = 1,
  NODAL_ERROR_MEMORY = 2,
  NODAL_ERROR_FILE = 3,      /* cannot be opened, read or written */
  NODAL_ERROR_FORMAT = 4,    /* not a model, damaged, or from a later version */
  NODAL_ERROR_NUMERICAL = 5, /* the loss is not finite */
  NODAL_ERROR_CALLBACK = 6   /* a callback threw a C++ exception */
};

const char *nodal_version(void);    /* of the library that is running */
const char *nodal_last_error(void); /* why this thread's latest failed call failed; never NULL */

/* Models: nodal_mlp_new(3) */

typedef int nodal_activation;
enum { NODAL_LINEAR = 0, NODAL_TANH = 1, NODAL_RELU = 2, NODAL_LOGISTIC = 3, NODAL_SOFTMAX = 4 };

typedef int nodal_count;
enum {
  NODAL_COUNT_INPUTS = 0,
  NODAL_COUNT_OUTPUTS = 1,
  NODAL_COUNT_MEMBERS = 2,
  NODAL_COUNT_WEIGHTS = 3,      /* of all members, with biases, less those pruned */
  NODAL_COUNT_HIDDEN_UNITS = 4, /* of all members, less those pruned */
  NODAL_COUNT_ITERATIONS = 5    /* of the latest fit or pruning */
};

/* `sizes` runs from the inputs to the outputs. Hidden units are tanh, and outputs linear. */
nodal_status nodal_mlp_new(size_t layers, const size_t *sizes, nodal_model **model);
nodal_status nodal_model_copy(const nodal_model *model, nodal_model **copy);
void nodal_model_free(nodal_model *model);

/* These two come before the first fit. A model with several members is the average of that many nets. */
nodal_status nodal_model_set_activation(nodal_model *model, size_t layer, nodal_activation activation);
nodal_status nodal_model_set_members(nodal_model *model, size_t members);

nodal_status nodal_model_set_seed(nodal_model *model, uint64_t seed);
size_t nodal_model_count(const nodal_model *model, nodal_count what);

/* Fitting: nodal_fit(3) */

typedef int nodal_stop;
enum {
  NODAL_STOP_NONE = 0, /* this object has not been fitted */
  NODAL_STOP_CONVERGED = 1,
  NODAL_STOP_ITERATIONS = 2,
  NODAL_STOP_VALIDATION = 3,
  NODAL_STOP_CALLBACK = 4
};

/* A NaN target is a missing one. NULL options are the defaults. */
nodal_status nodal_fit(nodal_model *model, size_t rows, const double *x, const double *targets,
                       const nodal_options *options);

/* Removes weights and retrains, until each member has at most `keep` weights, biases included. */
nodal_status nodal_prune(nodal_model *model, size_t rows, const double *x, const double *targets, size_t keep,
                         const nodal_options *options);

nodal_stop nodal_model_stop_reason(const nodal_model *model);

/* Options: nodal_options_new(3). A count of 0, or a number of NODAL_AUTO, leaves the choice to the library. */

#define NODAL_AUTO (-1.0)

typedef int nodal_trainer;
enum { NODAL_TRAINER_AUTO = 0, NODAL_TRAINER_LEVENBERG_MARQUARDT = 1, NODAL_TRAINER_LBFGS = 2, NODAL_TRAINER_ADAM = 3 };

/* Runs on the calling thread after each iteration, and stops the run by returning anything but 0.
 * validation_loss is NaN if there are no validation rows. */
typedef int (*nodal_progress)(void *user, size_t iteration, double loss, double validation_loss);

nodal_status nodal_options_new(nodal_options **options);
void nodal_options_free(nodal_options *options);
nodal_status nodal_options_set_trainer(nodal_options *options, nodal_trainer trainer);
nodal_status nodal_options_set_adam(nodal_options *options, size_t batch_size, double rate);
nodal_status nodal_options_set_decay(nodal_options *options, double strength);
nodal_status nodal_options_set_elimination(nodal_options *options, double strength, double scale);
nodal_status nodal_options_set_row_weights(nodal_options *options, size_t rows, const double *weights);
nodal_status nodal_options_set_validation(nodal_options *options, size_t rows, size_t inputs, const double *x,
                                          size_t outputs, const double *targets);
nodal_status nodal_options_set_validation_share(nodal_options *options, double share);
nodal_status nodal_options_set_stopping(nodal_options *options, size_t iterations, double tolerance, size_t patience);
nodal_status nodal_options_set_warm_start(nodal_options *options, int warm);
nodal_status nodal_options_set_progress(nodal_options *options, nodal_progress progress, void *user);

/* Prediction, in the caller's units: nodal_predict(3) */

/* y and deviations are rows x outputs. jacobians is rows x outputs x inputs. */
nodal_status nodal_predict(const nodal_model *model, size_t rows, const double *x, double *y);
nodal_status nodal_predict_deviations(const nodal_model *model, size_t rows, const double *x, double *deviations);
nodal_status nodal_predict_jacobians(const nodal_model *model, size_t rows, const double *x, double *jacobians);

/* Saving and converting: nodal_model_save(3) */

nodal_status nodal_model_save(const nodal_model *model, const char *path);
nodal_status nodal_model_load(const char *path, nodal_model **model);

/* The same bytes as a file holds. Sets *size, and with NULL for `bytes` does nothing else. */
nodal_status nodal_model_to_bytes(const nodal_model *model, void *bytes, size_t capacity, size_t *size);
nodal_status nodal_model_from_bytes(const void *bytes, size_t size, nodal_model **model);

/* Each makes an independent object. The NN is for nn_destroy. */
nodal_status nodal_model_from_nn(struct NN *nn, nodal_model **model);
nodal_status nodal_model_to_nn(const nodal_model *model, struct NN **nn);

#ifdef __cplusplus
}
#endif

#endif
