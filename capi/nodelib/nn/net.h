// An NN with the storage behind its pointers. Its members throw, and change nothing when they do.
#pragma once

#include "capi/nodelib/nn/plan.h"
#include "capi/nodelib/nn/syntax.h"
#include "lib/base/error.h"
#include "lib/net/sweep.h"

namespace nodal::nodelib {

class Net : public NN {
public:
  explicit Net(const Shape &shape);
  Net(const Net &) = delete;
  Net &operator=(const Net &) = delete;

  NN_LAYER &at(Place place) const;
  OwnedLink &link(size_t index) const;
  NN_ACTFUNC *set_activation(Place slab, const char *name);
  void set_locked(size_t index, bool locked);
  OwnedLink &add_link(std::string_view format);

  // add_link in three parts, for a caller with many links, or that must see a link's size before it is allocated.
  std::unique_ptr<OwnedLink> propose_link(std::string_view format);
  OwnedLink &attach(std::unique_ptr<OwnedLink> owned);
  void refresh(); // brings numweights, the tables and the slabs' flags up to date with the links' need_grads

  // Calls body(link, offset) for each link in the flat order.
  template <class Body> void for_each_trained(const Body &body) const {
    size_t offset = 0;
    for (const auto &link : links_)
      if (link->trained()) body(*link, offset), offset += link->numweights;
  }
  void gather(Role role, double *flat) const;
  void scatter(Role role, const double *flat) const;
  void clear(Role role, Reach reach) const; // zeroes the arrays that a backward pass will add to

  Plan &plan() { return plan_ && plan_->current() ? *plan_ : replan(); }
  const Graph &forward_graph() { return (plan_ && plan_->computes_the_same() ? *plan_ : replan()).exposed(); }

  // A pass over `source`: on tiles of that layout if the net allows it, and otherwise on the net's own arrays.
  Job job(const RowSource &source, Layout layout, Filter filter = {});
  Placement placement(Layout layout); // the rows of such a job's tiles

  // Throws unless the widths of the set are those of the net.
  void check_widths(const RowSource &source) const;

  Tile tile; // the layers' arrays
  Sweep sweep;
  Scratch room; // for one call that runs no hook

  // Of the running nn_train.
  struct Training {
    double previous_test_error = HUGE_VAL;
    bool failed = false, must_stop = false; // an evaluation has failed: in this run, and since the last epoch ended
  } training;

private:
  Plan &replan();
  void detach_last();

  Buffer nodes_;
  std::vector<NN_LAYER> layers_;
  std::vector<std::unique_ptr<OwnedLink>> links_;
  std::vector<NN_LINK *> link_table_;
  std::vector<double *> weight_table_, gradient_table_;
  std::vector<double> targets_, direction_, gradient_tangent_;
  size_t all_weights_ = 0;
  std::unique_ptr<Plan> plan_;
};

inline Net &net_of(NN *nn) { return static_cast<Net &>(*non_null(nn, "the net")); }

} // namespace nodal::nodelib
