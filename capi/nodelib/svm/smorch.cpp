// Training: checks a SMORCH, runs the solver epoch by epoch, and shows its state to the program's hooks.
#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/report.h"
#include "capi/nodelib/svm/model.h"
#include "lib/base/error.h"
#include "lib/svm/solver.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>

namespace nodal::nodelib {
namespace {

constexpr size_t least_cache = size_t{1} << 23, most_cache = size_t{1} << 28; // values: 64 MiB and 2 GiB

void warn(const char *text) { report(Level::warning, "smorch_train", text); }

// The problem that a SMORCH poses, with its own copy of the data, since hooks may use the data set meanwhile.
class PosedProblem : public svm::Problem {
public:
  explicit PosedProblem(const SMORCH &settings) {
    kernel = core_kernel(settings.kernel, settings.aux);
    regression = settings.regression != 0;
    cost = settings.C;
    tube = regression ? settings.regeps : 0;
    cache_size = std::clamp(size_t{settings.cache_size} * settings.cache_size, least_cache, most_cache);
    if (!(cost > 0)) fail(Fault::argument, "C is %g, but must be positive", cost);
    if (!(tube >= 0)) fail(Fault::argument, "regeps is %g, but must be 0 or more", tube);
    read(DatasetRows(settings.data), settings.yindex);
  }

private:
  void read(const RowSource &source, size_t column) {
    if (source.size() == 0) fail(Fault::argument, "the data set is empty");
    if (source.inputs() > INT_MAX) fail(Fault::argument, "the data set has too many inputs");
    if (column >= source.targets())
      fail(Fault::argument, "yindex is %zu, but the data set has %zu targets", column, source.targets());

    Buffer room;
    const Rows rows = source.fetch(0, source.size(), room);
    const Matrix x = x_.matrix(rows.size(), source.inputs());
    const Vector y = y_.vector(rows.size());
    bool relabelled = false;
    for (size_t i = 0; i < rows.size(); i++) {
      const double target = rows.targets(i, column);
      if (!std::isfinite(target)) fail(Fault::argument, "the target of row %zu is %g", i, target);
      y[i] = regression ? target : target > 0 ? 1 : -1;
      relabelled |= y[i] != target;
      std::copy_n(rows.x.row(i).data(), x.cols, x.row(i).data());
    }
    if (relabelled) warn("some class targets are not 1 or -1; those above 0 count as 1, and the others as -1");
    points = x;
    targets = y;
  }

  Buffer x_, y_;
};

class Training;

// A LIST of rows, whose nodes point to their multipliers. It is also the way from a SMORCH back to its run.
struct RowList : LIST {
  RowList(const Training &training, size_t rows) : LIST{}, training(training), nodes(rows), node_of(rows) {}

  template <class Predicate> void collect(double *alpha, const Predicate &belongs) {
    static_cast<LIST &>(*this) = {};
    for (size_t i = 0; i < nodes.size(); i++) {
      node_of[i] = belongs(alpha[i]) ? &nodes[i] : nullptr;
      if (!node_of[i]) continue;
      nodes[i] = {nullptr, tail, &alpha[i]};
      (tail ? tail->next : head) = &nodes[i];
      tail = &nodes[i];
      count++;
    }
  }

  const Training &training;
  std::vector<LIST_NODE> nodes;
  std::vector<LIST_NODE *> node_of;
};

double tolerance_in_force(const SMORCH &settings) {
  const double share_of_tube = settings.tube && settings.regression ? settings.regeps / settings.tube_final : 0;
  return share_of_tube > 0 ? std::fmin(settings.tol, share_of_tube) : settings.tol;
}

void warn_unless_solved(svm::Stop stop) {
  switch (stop) {
  case svm::Stop::solved: return;
  case svm::Stop::rounding: return warn("stopped short of tol, which is finer than rounding allows");
  case svm::Stop::unbounded: return warn("stopped because the multipliers grow without bound; use a smaller C");
  case svm::Stop::effort: return warn("gave up short of tol; scale the inputs, or use a smaller C or a larger tol");
  }
}

// One call of smorch_train. The arrays that it lends to the SMORCH last as long as it does.
class Training {
public:
  explicit Training(SMORCH &state)
      : state_(state), problem_(state), solver_(problem_), size_(problem_.points.rows), alpha_(allocate_vector(size_)),
        y_(problem_.targets.begin(), problem_.targets.end()), out_(size_), kii_(size_), nonzero_(*this, size_),
        nonbound_(*this, size_) {
    solver_.get_diagonal(kii_);
    state.xdim = problem_.points.cols;
    state.sz = size_;
    state.alpha = alpha_.get();
    state.y = y_.data(), state.out = out_.data(), state.kii = kii_.data();
    state.nonzero = &nonzero_, state.nonzero_node = nonzero_.node_of.data();
    state.nonbound = &nonbound_, state.nonbound_node = nonbound_.node_of.data();
  }

  ~Training() {
    state_.y = state_.out = state_.kii = nullptr;
    state_.nonzero = state_.nonbound = nullptr;
    state_.nonzero_node = state_.nonbound_node = nullptr;
    state_.examine_all = 0;
    if (alpha_) state_.alpha = nullptr;
  }

  // The run in progress, if there is one.
  static const Training *of(const SMORCH &state) {
    return state.nonzero ? &static_cast<const RowList *>(state.nonzero)->training : nullptr;
  }
  const svm::Solver &solver() const { return solver_; }

  SVM *run() {
    state_.epoch = state_.num_changed = state_.prev_examine_all = 0;
    state_.examine_all = 1;
    show_state(-std::accumulate(y_.begin(), y_.end(), 0.0) / static_cast<double>(size_));
    if (state_.hook) state_.hook(&state_);
    while (state_.num_changed || state_.examine_all) {
      run_epoch();
      if (state_.hook) state_.hook(&state_);
    }
    if (solver_.has_points_aside()) {
      solver_.restore_points();
      show_state(solver_.bias());
    }
    if (state_.finalhook) state_.finalhook(&state_);

    SVM *model = make_model();
    state_.alpha = alpha_.release();
    return model;
  }

private:
  void run_epoch() {
    const auto full_scans = solver_.effort().full_scans;
    const size_t updates = solver_.run_epoch(tolerance_in_force(state_));
    if (updates == 0) warn_unless_solved(solver_.stop());
    state_.epoch++;
    state_.num_changed = updates;
    state_.prev_examine_all = solver_.effort().full_scans != full_scans;
    state_.examine_all = updates > 0 && !solver_.has_points_aside();
    show_state(solver_.bias());
  }

  void show_state(double bias) {
    const ConstVector beta = solver_.multipliers();
    for (size_t i = 0; i < size_; i++) alpha_[i] = problem_.regression ? beta[i] : std::abs(beta[i]);
    nonzero_.collect(alpha_.get(), [](double alpha) { return alpha != 0; });
    nonbound_.collect(alpha_.get(), [&](double alpha) { return alpha != 0 && std::abs(alpha) < problem_.cost; });
    solver_.get_outputs(out_, bias);
    state_.b = bias;
    state_.objective = solver_.objective();

    const svm::Effort &effort = solver_.effort();
    state_.time = 2 * effort.updates;
    state_.cache_hit = effort.reused;
    state_.cache_miss = effort.cached;
    state_.cache_avoid = effort.uncached;
    state_.total_output_kern = effort.reused + effort.cached + effort.uncached - size_; // all but the diagonal
  }

  SVM *make_model() const {
    SVM header{};
    header.xdim = problem_.points.cols;
    header.sz = std::count_if(alpha_.get(), alpha_.get() + size_, [](double alpha) { return alpha != 0; });
    header.regression = state_.regression;
    header.b = state_.b;
    header.aux = problem_.kernel.aux;
    header.kernel = problem_.kernel.custom;
    SVM *model = allocate_model(header);
    for (size_t i = 0, k = 0; i < size_; i++) {
      if (alpha_[i] == 0) continue;
      model->alpha[k] = alpha_[i];
      model->y[k] = problem_.targets[i];
      std::copy_n(problem_.points.row(i).data(), header.xdim, model->x[k++]);
    }
    return model;
  }

  SMORCH &state_;
  PosedProblem problem_;
  svm::Solver solver_;
  size_t size_;
  Block<double> alpha_;
  std::vector<double> y_, out_, kii_;
  RowList nonzero_, nonbound_;
};

constexpr SMORCH default_settings() {
  SMORCH settings{};
  settings.kernel = svm_kernel_linear;
  settings.aux = 0.5;
  settings.C = 10;
  settings.tol = settings.regeps = 0.01;
  settings.eps = 1e-9;
  settings.tube_rate = 2;
  settings.tube_final = 10;
  return settings;
}

SMORCH &checked(SMORCH *smorch) {
  if (!smorch) fail(Fault::argument, "the SMORCH is null");
  return *smorch;
}

} // namespace
} // namespace nodal::nodelib

using namespace nodal::nodelib;

constinit SMORCH SMORCH_DEFAULT = default_settings();

SVM *smorch_train(SMORCH *smorch) {
  return guarded<Level::warning, SVM *>(__func__, nullptr, [&] {
    // After a refusal, an old program must not free an earlier run's multipliers for the second time.
    checked(smorch).alpha = nullptr;
    return Training(*smorch).run();
  });
}

double smorch_objective(SMORCH *smorch) {
  return guarded<Level::warning>(__func__, double{NAN}, [&] {
    const Training *training = Training::of(checked(smorch));
    return training ? training->solver().recompute_objective() : smorch->objective;
  });
}

double smorch_constraint(SMORCH *smorch) {
  return guarded<Level::warning>(__func__, double{NAN}, [&] {
    const Training *training = Training::of(checked(smorch));
    const nodal::ConstVector beta = training ? training->solver().multipliers() : nodal::ConstVector();
    return std::accumulate(beta.begin(), beta.end(), 0.0);
  });
}
