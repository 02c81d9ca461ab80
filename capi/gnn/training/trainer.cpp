// The trainer base: minibatches, epochs and the running cost.
#include "capi/gnn/training/trainer.h"

#include <algorithm>

namespace nodal::gnn {
namespace {

gnn_trainer &trainer_arg(gnn_trainer *trainer) {
  require(required("the trainer", trainer).grad, "the trainer has not been initialised");
  return *trainer;
}

void uncount_batch(gnn_trainer &trainer) {
  auto &before = grad_arg(trainer.grad).sums_before_batch;
  if (before) trainer.sume = before->cost, trainer.sump = before->weight;
  before.reset();
}

double train(gnn_trainer &trainer) {
  Range batch = minibatch(trainer);
  uncount_batch(trainer);
  if (int status = trainer.train(&trainer)) {
    uncount_batch(trainer);
    pass_up(status);
  }
  grad_arg(trainer.grad).sums_before_batch.reset();
  trainer.s = batch.first + batch.count;
  if (trainer.s == trainer.grad->P) {
    trainer.s = 0;
    trainer.epoch++;
    reset(*trainer.data);
  }
  return trainer.sump == 0 ? 0 : trainer.sume / trainer.sump;
}

} // namespace

void init_trainer(gnn_trainer &trainer, const char *type, gnn_node *node, gnn_criterion *criterion, gnn_dataset *data,
                  gnn_trainer_reset_type reset, gnn_trainer_train_type train) {
  require(train, "a trainer needs a train callback");
  auto grad = std::make_unique<Grad>(node, criterion, data);
  type = copy_of_type(type);
  trainer = {type, node,           criterion,         data,  data->size,     0, 0, 0,
             0,    grad.release(), or_nothing(reset), train, trainer.destroy};
}

Grad &process_batch(gnn_trainer &trainer, Gradients wanted) {
  Grad &grad = grad_arg(trainer.grad);
  grad.evaluate(minibatch(trainer), wanted);
  if (!grad.sums_before_batch) {
    grad.sums_before_batch = {trainer.sume, trainer.sump};
    if (trainer.s == 0) trainer.sume = trainer.sump = 0;
    trainer.sume += grad.mp * grad.me;
    trainer.sump += grad.mp;
  }
  return grad;
}

void destroy(gnn_trainer *trainer) {
  std::unique_ptr<Grad> grad(trainer ? static_cast<Grad *>(trainer->grad) : nullptr); // the hook may still use it
  destroy<gnn_trainer>(trainer);
}

} // namespace nodal::gnn

using namespace nodal::gnn;

int gnn_trainer_init(gnn_trainer *trainer, const char *type, gnn_node *node, gnn_criterion *crit, gnn_dataset *data,
                     gnn_trainer_reset_type reset, gnn_trainer_train_type train, gnn_trainer_destroy_type destroy) {
  return guarded(__func__, [&] {
    required("the trainer", trainer) = {}; // so that it can be destroyed even if the rest fails
    init_trainer(*trainer, type, node, crit, data, reset, train);
    trainer->destroy = or_nothing(destroy);
  });
}

void gnn_trainer_destroy(gnn_trainer *trainer) { destroy(trainer); }

int gnn_trainer_reset(gnn_trainer *trainer) {
  return guarded(__func__, [&] {
    grad_arg(trainer_arg(trainer).grad).sums_before_batch.reset();
    trainer->s = trainer->epoch = 0;
    trainer->sume = trainer->sump = 0;
    reset(*trainer->data);
    reset(*trainer);
  });
}

double gnn_trainer_train(gnn_trainer *trainer) {
  return guarded(__func__, NAN, [&] { return train(trainer_arg(trainer)); });
}

int gnn_trainer_batch_set_size(gnn_trainer *trainer, size_t size) {
  return guarded(__func__, [&] {
    size_t patterns = trainer_arg(trainer).grad->P;
    trainer->n = std::min(count_arg("the minibatch size", size), patterns);
  });
}

int gnn_trainer_batch_process(gnn_trainer *trainer) {
  return guarded(__func__, [&] { process_batch(trainer_arg(trainer), {.by_inputs = true, .by_parameters = true}); });
}

gsl_vector *gnn_trainer_batch_get_dw(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return trainer_arg(trainer).grad->mdw; });
}

size_t gnn_trainer_batch_get_size(gnn_trainer *trainer) {
  return guarded(__func__, 0, [&] { return trainer_arg(trainer).n; });
}

size_t gnn_trainer_get_pattern_index(gnn_trainer *trainer) {
  return guarded(__func__, 0, [&] { return trainer_arg(trainer).s; });
}

size_t gnn_trainer_get_epoch(gnn_trainer *trainer) {
  return guarded(__func__, 0, [&] { return trainer_arg(trainer).epoch; });
}

const char *gnn_trainer_get_type(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return trainer_arg(trainer).type; });
}

gnn_dataset *gnn_trainer_get_dataset(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return trainer_arg(trainer).data; });
}

gnn_node *gnn_trainer_get_node(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return trainer_arg(trainer).node; });
}

gnn_criterion *gnn_trainer_get_criterion(gnn_trainer *trainer) {
  return guarded(__func__, nullptr, [&] { return trainer_arg(trainer).crit; });
}
