// Chooses the weight decay by trying it on rows that training does not see, for trainers that have no curvature.
#pragma once

#include "lib/model/driver.h"

namespace nodal {

struct DecayChoice {
  double strength, validation_loss;
};

// Walks from `start` towards stronger or weaker decay, a stage at a time, while the runs' mean validation loss falls.
// Leaves them with the weights that they had at the best strength.
DecayChoice search_decay(Driver &driver, Runs &runs, const Stage &stage, double start);

} // namespace nodal
