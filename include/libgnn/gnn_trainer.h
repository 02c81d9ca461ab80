/* What all trainers share: minibatches, epochs and the running cost. See gnn_trainer(3). */
#ifndef _GNN_TRAINER_H_
#define _GNN_TRAINER_H_

#include "gnn_evaluation.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gnn_trainer gnn_trainer;
typedef int (*gnn_trainer_reset_type)(gnn_trainer *trainer);
typedef int (*gnn_trainer_train_type)(gnn_trainer *trainer);
typedef void (*gnn_trainer_destroy_type)(gnn_trainer *trainer);

struct _gnn_trainer {
  const char *type;
  gnn_node *node;
  gnn_criterion *crit;
  gnn_dataset *data;
  size_t n; /* patterns in a minibatch */
  size_t s; /* the next pattern */
  size_t epoch;
  double sume; /* weighted costs so far in this epoch */
  double sump; /* their weights */
  gnn_grad *grad;
  gnn_trainer_reset_type reset;
  gnn_trainer_train_type train;
  gnn_trainer_destroy_type destroy;
};

int gnn_trainer_init(gnn_trainer *trainer, const char *type, gnn_node *node, gnn_criterion *crit, gnn_dataset *data,
                     gnn_trainer_reset_type reset, gnn_trainer_train_type train, gnn_trainer_destroy_type destroy);
void gnn_trainer_destroy(gnn_trainer *trainer);
int gnn_trainer_reset(gnn_trainer *trainer);

/* Trains on one minibatch. Returns the mean cost so far in this epoch, or NaN on failure. */
double gnn_trainer_train(gnn_trainer *trainer);

const char *gnn_trainer_get_type(gnn_trainer *trainer);
gnn_dataset *gnn_trainer_get_dataset(gnn_trainer *trainer);
gnn_node *gnn_trainer_get_node(gnn_trainer *trainer);
gnn_criterion *gnn_trainer_get_criterion(gnn_trainer *trainer);
size_t gnn_trainer_get_pattern_index(gnn_trainer *trainer);
size_t gnn_trainer_get_epoch(gnn_trainer *trainer);
int gnn_trainer_batch_set_size(gnn_trainer *trainer, size_t size);
size_t gnn_trainer_batch_get_size(gnn_trainer *trainer);

/* For train hooks. */
int gnn_trainer_batch_process(gnn_trainer *trainer);
gsl_vector *gnn_trainer_batch_get_dw(gnn_trainer *trainer);

#ifdef __cplusplus
}
#endif

#endif
