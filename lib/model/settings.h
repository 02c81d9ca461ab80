// What a caller may say about a fit, and what the fit says back. A count of 0 or an empty optional leaves the choice.
#pragma once

#include "lib/data/row_source.h"
#include "lib/train/penalty.h"

#include <optional>

namespace nodal {

enum class Method { automatic, levenberg_marquardt, lbfgs, adam };
enum class Stop { none, converged, iterations, validation, callback };

struct FitSettings {
  Method method = Method::automatic;
  size_t batch_size = 0;
  std::optional<double> rate{};

  std::optional<double> decay{};
  Penalty elimination{};

  Rows validation{};
  double validation_share = 0; // of the training rows, if there are no others

  size_t iterations = 0, patience = 0;
  std::optional<double> tolerance{};
  bool warm_start = false;
  bool pruning = false; // set by prune()

  int (*progress)(void *user, size_t iteration, double loss, double validation_loss) = nullptr;
  void *user = nullptr;
};

struct FitReport {
  Stop stop = Stop::none;
  size_t iterations = 0;
};

} // namespace nodal
