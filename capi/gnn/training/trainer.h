// What the built-in trainers need from the trainer base.
#pragma once

#include "capi/gnn/training/grad.h"

#include <libgnn/gnn_trainer.h>

namespace nodal::gnn {

// Sets every field but the destroy hook.
void init_trainer(gnn_trainer &trainer, const char *type, gnn_node *node, gnn_criterion *criterion, gnn_dataset *data,
                  gnn_trainer_reset_type reset, gnn_trainer_train_type train);

inline Range minibatch(const gnn_trainer &trainer) { return range_arg(trainer.s, trainer.n, trainer.grad->P); }

// Evaluates the minibatch, and counts it in the epoch's sums if that has not been done.
Grad &process_batch(gnn_trainer &trainer, Gradients wanted = {.by_parameters = true});

// A built-in trainer has a name, and the members forget() and take_step() for its hooks.
template <class Kind> Owned<Kind> create_trainer(gnn_node *node, gnn_criterion *criterion, gnn_dataset *data) {
  auto reset = [](gnn_trainer *trainer) { return guarded("gnn_trainer_reset", [&] { as<Kind>(trainer).forget(); }); };
  auto train = [](gnn_trainer *trainer) {
    return guarded("gnn_trainer_train", [&] { as<Kind>(trainer).take_step(); });
  };
  auto trainer = create<Kind>();
  init_trainer(*base_of(trainer.get()), Kind::name, node, criterion, data, reset, train);
  return trainer;
}

} // namespace nodal::gnn
