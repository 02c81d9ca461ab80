// Passes over one pattern, on a net's own arrays.
#pragma once

#include "capi/nodelib/nn/net.h"
#include "lib/net/loss.h"

namespace nodal::nodelib {

inline Reach reach_of(const NN &nn) { return nn.need_all_grads ? Reach::everything : Reach::trained; }

// The input may be one of the net's own arrays.
void forward_pattern(Net &net, const double *input);

// Compares net.y with net.t. With `slopes`, leaves the error's derivatives in net.dy.
LossSums judge_pattern(Net &net, const Loss &loss, bool slopes, Matrix bend = {});

// From net.dy, to the layers' and the links' own arrays.
void backward_pattern(Net &net);

} // namespace nodal::nodelib
