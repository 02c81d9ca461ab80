// What a built-in engine keeps behind OPTIMIZER::internal.
#pragma once

#include "capi/nodelib/optimize/evaluation.h"

#include <memory>

namespace nodal::nodelib {

class Engine {
public:
  virtual ~Engine() = default;

  // `undisturbed` promises that none of the program's code has run since this engine's last epoch.
  void epoch(OPTIMIZER &opt, bool undisturbed);

protected:
  // Moves on from weights whose error and gradient have just been evaluated. Returns whether that is true again of
  // the weights that it leaves.
  virtual bool advance(OPTIMIZER &opt) = 0;

private:
  bool gradient_is_current_ = false;
};

// Does state 0's work for a built-in engine and returns the result, which the caller stores in `internal`.
// Null if `function` is the program's own.
std::unique_ptr<Engine> start_engine(void (*function)(OPTIMIZER *, int), OPTIMIZER &opt);

std::unique_ptr<Engine> start_levenberg_marquardt(const OPTIMIZER &opt);

} // namespace nodal::nodelib
