// Turns tiles of forward values into the rows of least-squares problems, and their solutions into weights.
#include "lib/net/solve.h"

#include "lib/base/error.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/least_squares.h"
#include "lib/net/sweep.h"

#include <algorithm>
#include <cmath>
#include <compare>
#include <map>
#include <mutex>

namespace nodal {
namespace {

// What a weight multiplies: the product of two rows of the tile, where `one` stands for a row of ones.
struct Term {
  static constexpr size_t one = -1;
  size_t factor = one, row = one;

  auto operator<=>(const Term &) const = default;
};

struct Unknowns {
  LinkType type;
  RowRange source, destination;
  Vector weights;

  // Calls visit(weight, term) for each weight of the node in one row of the tile.
  template <class Visit> void for_each(size_t row, const Visit &visit) const {
    const size_t n = source.count, node = row - destination.first;
    double *array = weights.data();
    const auto walk = [&](size_t size, const auto &term) {
      for (size_t j = 0; j < size; j++) visit(array[node * size + j], term(j));
      array += destination.count * size;
    };
    const auto pair = [&](size_t j, size_t k) {
      return Term{source.first + std::min(j, k), source.first + std::max(j, k)};
    };
    if (type == LinkType::quadratic) walk(n * n, [&](size_t j) { return pair(j / n, j % n); });
    walk(n, [&](size_t j) { return Term{.row = source.first + j}; });
    if (type == LinkType::diagonal) walk(n, [&](size_t j) { return pair(j, j); });
    walk(1, [](size_t) { return Term{}; });
  }
};

// The problem of neighbouring outputs that the same links enter. Weights with the same term share one column.
class Design {
public:
  Design(RowRange outputs, std::vector<const Unknowns *> links) : outputs_(outputs), links_(std::move(links)) {
    std::vector<Term> all;
    for (const Unknowns *link : links_) link->for_each(outputs.first, [&](double, Term term) { all.push_back(term); });
    std::sort(all.begin(), all.end());
    for (const Term &term : all) {
      if (terms_.empty() || terms_.back() != term) add_column(term);
      copies_.back()++;
    }
  }

  size_t unknowns() const { return terms_.size(); }
  size_t outputs() const { return outputs_.count; }

  // The tile's outputs are those that the other links give.
  void add_rows(LeastSquares &problem, Batch &batch, size_t first_output, ConstVector weights) const {
    const ConstMatrix values = batch.tile.value;
    std::vector<ConstMatrix> parts;
    parts.reserve(runs_.size() + 1);
    for (const auto &[term, count] : runs_) {
      if (term.factor == Term::one && term.row != Term::one) {
        parts.push_back(values.row_block(term.row, count));
        continue;
      }
      const Matrix made = batch.room.take(count, values.cols);
      if (term.row == Term::one)
        fill(made, 1);
      else
        multiply_elements(made, 1, values.row_block(term.factor, 1), values.row_block(term.row, count), Write::replace);
      parts.emplace_back(made);
    }
    const Matrix shortfall = batch.room.take(outputs(), values.cols);
    copy(shortfall, batch.targets.row_block(outputs_.first - first_output, outputs()));
    add(shortfall, values.row_block(outputs_.first, outputs()), -1);
    parts.emplace_back(shortfall);
    problem.add(parts, weights);
  }

  void solve(LeastSquares &problem) { problem.solve(solution_ = room_.matrix(outputs(), unknowns()), copies_); }

  void store_weights() const noexcept {
    for (size_t k = 0; k < outputs(); k++)
      for (const Unknowns *link : links_)
        link->for_each(outputs_.first + k, [&](double &weight, Term term) {
          weight = solution_(k, std::lower_bound(terms_.begin(), terms_.end(), term) - terms_.begin());
        });
  }

private:
  struct Run {
    Term first;
    size_t count; // of terms with the same factor and consecutive rows
  };

  void add_column(Term term) {
    if (terms_.empty() || term != Term{terms_.back().factor, terms_.back().row + 1}) runs_.push_back({term, 0});
    runs_.back().count++;
    terms_.push_back(term);
    copies_.push_back(0);
  }

  RowRange outputs_;
  std::vector<const Unknowns *> links_;
  std::vector<Term> terms_;
  std::vector<double> copies_;
  std::vector<Run> runs_;
  Buffer room_;
  Matrix solution_;
};

std::vector<Design> make_designs(const std::vector<Unknowns> &links) {
  std::vector<size_t> edges;
  for (const Unknowns &link : links)
    edges.insert(edges.end(), {link.destination.first, link.destination.first + link.destination.count});
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

  std::vector<Design> designs;
  for (size_t i = 1; i < edges.size(); i++) {
    std::vector<const Unknowns *> entering;
    for (const Unknowns &link : links)
      if (link.destination.first <= edges[i - 1] && edges[i] <= link.destination.first + link.destination.count)
        entering.push_back(&link);
    if (!entering.empty()) designs.emplace_back(RowRange{edges[i - 1], edges[i] - edges[i - 1]}, std::move(entering));
  }
  return designs;
}

class WeightedRows final : public RowSource {
public:
  WeightedRows(const RowSource &source, ConstVector weights) : source_(source), weights_(weights) {}

  size_t size() const override { return source_.size(); }
  size_t inputs() const override { return source_.inputs(); }
  size_t targets() const override { return source_.targets(); }
  bool concurrent() const override { return source_.concurrent(); }
  Rows fetch(size_t first, size_t count, Buffer &room) const override {
    Rows rows = source_.fetch(first, count, room);
    rows.weights = weights_.empty() ? ConstMatrix() : as_column(weights_.subspan(first, count));
    return rows;
  }

private:
  const RowSource &source_;
  ConstVector weights_;
};

double largest_weight(ConstVector weights) {
  double largest = 0;
  for (size_t p = 0; p < weights.size(); p++) {
    if (!std::isfinite(weights[p]) || weights[p] < 0)
      fail(Fault::argument, "the weight of pattern %zu is negative or not finite", p);
    largest = std::max(largest, weights[p]);
  }
  return largest;
}

// One problem for each design, over all the patterns; or none, if no pattern counts.
std::vector<LeastSquares> gather(const std::vector<Design> &designs, const Job &job, double largest_weight) {
  // A chunk's problems do not fit a fixed number of doubles, so its partial result is only the key to them.
  std::map<const double *, std::vector<LeastSquares>> chunks;
  std::mutex mutex;
  const auto visit = [&](Batch &batch, Vector key) {
    Vector weights;
    if (batch.weights) {
      weights = batch.room.take(1, batch.weights.cols).row(0);
      for (size_t p = 0; p < weights.size(); p++) weights[p] = batch.weights(0, p) / largest_weight;
      if (std::none_of(weights.begin(), weights.end(), [](double weight) { return weight > 0; })) return;
    }
    std::unique_lock lock(mutex);
    std::vector<LeastSquares> &problems = chunks[key.data()];
    lock.unlock();
    for (size_t i = 0; i < designs.size(); i++) {
      if (i == problems.size()) problems.emplace_back(designs[i].unknowns(), designs[i].outputs());
      designs[i].add_rows(problems[i], batch, job.graph.outputs().first, weights);
    }
  };

  std::vector<LeastSquares> whole;
  const auto merge = [&](Vector key) {
    const auto chunk = chunks.extract(key.data());
    if (!chunk) return;
    if (whole.empty()) return whole.swap(chunk.mapped());
    for (size_t i = 0; i < whole.size(); i++) whole[i].merge(chunk.mapped()[i]);
  };

  size_t size = 0; // of the triangles, which is also the work of folding a pattern into them
  for (const Design &design : designs) size += design.unknowns() * (design.unknowns() + design.outputs());
  constexpr size_t handling = 100;
  Sweep().run(job, {.order = Order::values,
                    .partial_size = 1,
                    .visit = visit,
                    .merge = merge,
                    .extra_cost = size + handling,
                    .kept_apart = size});
  return whole;
}

} // namespace

void solve_links(const Topology &topology, std::span<const SolvedLink> solved, const RowSource &source,
                 ConstVector pattern_weights, Tile *own_tile) {
  const double largest = pattern_weights.empty() ? 1 : largest_weight(pattern_weights);
  Topology held = topology;
  for (const SolvedLink &each : solved) held.links[each.link].destinations.clear();
  std::erase_if(held.links, [](const Link &link) { return link.destinations.empty(); });
  const Layout layout = own_tile ? Layout::exposed : Layout::compact;
  const Graph graph = held.graph(layout);
  const Placement placement(held, layout);

  std::vector<Unknowns> unknowns;
  for (const auto &[number, type, weights] : solved) {
    const Link &link = topology.links[number];
    unknowns.push_back({type, placement.outputs(link.sources[0]), placement.outputs(link.destinations[0]), weights});
  }
  std::vector<Design> designs = make_designs(unknowns);

  const WeightedRows rows(source, pattern_weights);
  std::vector<LeastSquares> problems =
      gather(designs, {graph, rows, {.active = true, .limit = HUGE_VAL}, own_tile}, largest);
  if (problems.empty()) fail(Fault::argument, "there is no pattern with finite inputs and a weight above 0");
  for (size_t i = 0; i < designs.size(); i++) designs[i].solve(problems[i]);
  for (const Design &design : designs) design.store_weights();
}

} // namespace nodal
