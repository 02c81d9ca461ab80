// A net's error and gradient over a whole data set.
#pragma once

#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/nn/net.h"

namespace nodal::nodelib {

// The patterns that one pass visits: all of a set, or as many random draws from it as `subsample` asks for.
class Visits final : public RowSource {
public:
  Visits(const DATASET *set, double subsample);

  size_t size() const override { return size_; }
  size_t inputs() const override { return set_.inputs(); }
  size_t targets() const override { return set_.targets(); }
  bool concurrent() const override { return !drawn_ && set_.concurrent(); }
  Rows fetch(size_t first, size_t count, Buffer &room) const override;

private:
  DatasetRows set_;
  bool drawn_;
  size_t size_;
};

Filter skip_filter(); // from nn_offline_bignum_skip

enum class Offline : bool { test, gradient };

// Sets info.error and info.rmse, and returns the first.
double run_offline(Net &net, const Visits &visits, Offline kind, int (*hook)(NN *) = nullptr);

} // namespace nodal::nodelib
