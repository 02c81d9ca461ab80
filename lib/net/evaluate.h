// Outputs, errors and first derivatives over a data set. Sums are weighted and not divided by anything.
#pragma once

#include "lib/net/loss.h"
#include "lib/net/sweep.h"

namespace nodal {

// What to work out besides the loss. Each part is overwritten, and left out if it is empty.
struct Wanted {
  Vector gradient{};    // by the trained weights
  Vector input_slope{}; // by the inputs, summed over the patterns
  Vector last{};        // the last pattern that ran, if any did: its inputs, targets and, room allowing, output slopes
};

struct Evaluation {
  LossSums sums;
  size_t patterns = 0; // that ran
};

Evaluation evaluate(Sweep &sweep, const Job &job, const Loss &loss, const Wanted &wanted = {});

// Row p of y receives the outputs for pattern p. The job has no filter.
void predict(Sweep &sweep, const Job &job, const Matrix &y);

} // namespace nodal
