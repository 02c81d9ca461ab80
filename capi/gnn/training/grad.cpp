// The mean cost and gradients: on tiles where everything is built in, and otherwise pattern by pattern.
#include "capi/gnn/training/grad.h"

#include "capi/gnn/training/pattern_rows.h"
#include "lib/linalg/elementwise.h"
#include "lib/linalg/product.h"
#include "lib/net/links.h"

#include <algorithm>

namespace nodal::gnn {
namespace {

// The linear step that alone reads the inputs, if there is one and no other step shares its weights.
const Step *sole_linear_reader(const Graph &graph) {
  const Step *reader = nullptr;
  for (const auto &entry : graph.forward().entries) {
    const Step &step = entry.step;
    if (!step.source.overlaps(graph.inputs()) && !step.source2.overlaps(graph.inputs())) continue;
    if (reader || step.kernel != &link_kernel(LinkType::linear) || step.source != graph.inputs()) return nullptr;
    reader = &step;
  }
  if (!reader || graph.inputs().overlaps(graph.outputs())) return nullptr;
  for (const auto &entry : graph.forward().entries)
    if (&entry.step != reader && entry.step.block == reader->block) return nullptr;
  return reader;
}

// The sum of Aᵀ dy over the patterns is Aᵀ times the sum of dy, which is the bias's gradient. That saves a matrix
// product for each tile.
void input_slope_from_bias(Vector slope, const Graph &graph, const Step &reader, ConstVector gradient) {
  size_t inputs = reader.source.count, outputs = reader.destination.count, bias = inputs * outputs;
  for (size_t block = 0; block < reader.block; block++) bias += graph.blocks()[block].weights.size();
  ConstMatrix a(graph.blocks()[reader.block].weights.data(), outputs, inputs);
  multiply(as_column(slope), transposed(a), as_column(gradient.subspan(bias, outputs)), Write::replace);
}

Loss core_loss(const ScaledLoss &loss) { return {.function = loss.function, .nan_is_missing = false}; }

Gradients gradients_arg(gnn_grad_eval flag) {
  require(flag == gnnGradE || flag == gnnGradDx || flag == gnnGradDw, "the flag is unknown");
  return {.by_inputs = flag != gnnGradE, .by_parameters = flag == gnnGradDw};
}

} // namespace

void zero_frozen(const gnn_pbundle &bundle, Vector values) {
  for_each_handle(bundle, [&](gnn_phandle &handle, size_t first) {
    zero_frozen(handle, as_column(values.subspan(first, handle.l)));
  });
}

Grad::Grad(gnn_node *node, gnn_criterion *criterion, gnn_dataset *data) : gnn_grad() {
  this->node = &node_arg(node);
  this->crit = &required("the criterion", criterion);
  this->data = &required("the data set", data);
  n = node->n, m = node->m, l = parameter_count(*node->pb), P = data->size;
  check_sizes();
  auto vector = [&](size_t size) { return vectors_.emplace_back(new_vector(size)).get(); };
  y = vector(m), dy = vector(m);
  dx = vector(n), mdx = vector(n);
  w = vector(l), dw = vector(l), h = vector(l), mdw = vector(l);
  sum_dx_.resize(n), sum_dw_.resize(l);
}

const gnn_pbundle &Grad::parameters() const {
  require(parameter_count(*node->pb) == l, "the number of parameters has changed");
  return *node->pb;
}

void Grad::check_sizes() const {
  require_equal("the node's input size", n, "the data set's", data->n);
  require_equal("the node's output size", m, "the data set's", data->m);
  require_equal("the node's output size", m, "the criterion's", crit->m);
  require(size_t(node->n) == n && size_t(node->m) == m && data->size >= P, "the sizes have changed");
  parameters();
}

Grad::Sums Grad::sum_tiles(const Graph &graph, const ScaledLoss &loss, Range range, Gradients wanted) {
  const Step *reader = wanted.by_inputs && wanted.by_parameters ? sole_linear_reader(graph) : nullptr;
  Wanted parts;
  if (wanted.by_parameters) parts.gradient = sum_dw_;
  if (wanted.by_inputs && !reader) parts.input_slope = sum_dx_;
  PatternRows rows(*data, range, loss, graph.ordered());
  LossSums sums = nodal::evaluate(sweep_, {graph, rows}, core_loss(loss), parts).sums;
  if (reader) input_slope_from_bias(sum_dx_, graph, *reader, sum_dw_);
  return {sums.error, sums.pairs / m, loss.scale};
}

Grad::Sums Grad::sum_patterns(gnn_criterion &criterion, const std::optional<ScaledLoss> &loss, Range range,
                              Gradients wanted) {
  bool backward = wanted.by_inputs || wanted.by_parameters;
  if (backward) std::fill(sum_dx_.begin(), sum_dx_.end(), 0), std::fill(sum_dw_.begin(), sum_dw_.end(), 0);
  Sums sums{0, 0, 1};
  for (size_t k = range.first; k < range.first + range.count; k++) {
    auto [x, t, weight] = pattern(*data, k);
    check_weight(weight, k);
    p = weight;
    if (backward) evaluate_init(*node);
    evaluate_f(*node, *x, *y);
    e = loss ? loss->evaluate(column(*y), column(*t), backward ? column(*dy) : Matrix())
             : evaluate_cost(criterion, y, t);
    if (p == 0) continue; // its cost may be NaN
    sums.cost += p * e;
    sums.weight += p;
    if (!backward) continue;
    if (!loss) evaluate_slope(criterion, dy); // a program's regulariser adds to the nodes' gradients here
    evaluate_dx(*node, *dy, *dx);
    if (wanted.by_inputs) add(sum_dx_, elements(*dx), p);
    if (!wanted.by_parameters) continue;
    add_dw(*node);
    for_each_handle(*node->pb, [&](gnn_phandle &handle, size_t first) {
      add(Vector(sum_dw_).subspan(first, gradient(handle).size()), gradient(handle), p);
    });
  }
  return sums;
}

void Grad::store_means(const Sums &sums, Gradients wanted) {
  mp = sums.weight;
  if (mp == 0) return;
  double factor = sums.scale / mp;
  me = factor * sums.cost;
  if (wanted.by_inputs) scale_elements(as_row(elements(*mdx)), factor, as_row(sum_dx_), Write::replace);
  if (wanted.by_parameters) scale_elements(as_row(elements(*mdw)), factor, as_row(sum_dw_), Write::replace);
}

// The pattern's weight cancels in its own mean.
void Grad::store_one_pattern(const Graph &graph, const ScaledLoss &loss, Range range, Gradients wanted) {
  Rows rows = PatternRows(*data, range, loss, graph.ordered()).fetch(0, 1, fetched_);
  Wanted parts{wanted.by_parameters ? elements(*mdw) : Vector(), wanted.by_inputs ? elements(*mdx) : Vector()};
  me = single_.run(graph, core_loss(loss), rows.x.row(0), rows.targets.row(0), loss.scale, parts);
  mp = rows.weights ? rows.weights(0, 0) : 1;
}

void Grad::add_penalty_gradient(const Regulariser &regulariser) {
  // The two bundles are nearly always in the same order, so each search goes on from where the last ended.
  const gnn_pbundle *const head = node->pb, *cell = head;
  size_t first = 0;
  for (gnn_phandle &handle : Handles(*regulariser.bundle)) {
    const gnn_pbundle *start = cell;
    while (cell->ph != &handle) {
      first = cell->next && cell->ph ? first + weights(*cell->ph).size() : 0;
      cell = cell->next ? cell->next : head;
      if (cell == start) break; // it belongs to another tree
    }
    if (cell->ph == &handle)
      regulariser.penalty().add_gradient(elements(*mdw).subspan(first, weights(handle).size()), weights(handle));
  }
}

void Grad::evaluate(Range range, Gradients wanted) {
  check_sizes();
  gnn_criterion *innermost = crit;
  while (const Regulariser *regulariser = built_in_regulariser(*innermost)) innermost = regulariser->inner.get();
  std::optional<ScaledLoss> loss = built_in_loss(*innermost);
  const Graph *graph = loss ? translation_.graph(*node) : nullptr;
  if (!loss || !graph)
    store_means(sum_patterns(*innermost, loss, range, wanted), wanted);
  else if (range.count > 1)
    store_means(sum_tiles(*graph, *loss, range, wanted), wanted);
  else
    store_one_pattern(*graph, *loss, range, wanted);

  if (mp == 0) {
    me = 0;
    if (wanted.by_inputs) gsl_vector_set_zero(mdx);
    if (wanted.by_parameters) gsl_vector_set_zero(mdw);
    return;
  }
  for (gnn_criterion *layer = crit; layer != innermost; layer = as<Regulariser>(layer).inner.get()) {
    me += as<Regulariser>(layer).value();
    if (wanted.by_parameters) add_penalty_gradient(as<Regulariser>(layer));
  }
  if (wanted.by_parameters) zero_frozen(*node->pb, elements(*mdw));
}

} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_grad *gnn_grad_new(gnn_node *node, gnn_criterion *crit, gnn_dataset *data) {
  return guarded(__func__, nullptr, [&]() -> gnn_grad * { return new Grad(node, crit, data); });
}

void gnn_grad_destroy(gnn_grad *grad) { delete static_cast<Grad *>(grad); }

int gnn_grad_pats(gnn_grad *grad, gnn_grad_eval flag, size_t s, size_t n) {
  return guarded(__func__, [&] { grad_arg(grad).evaluate(range_arg(s, n, grad->P), gradients_arg(flag)); });
}

int gnn_grad_all(gnn_grad *grad, gnn_grad_eval flag) {
  return guarded(__func__, [&] { grad_arg(grad).evaluate({0, grad->P}, gradients_arg(flag)); });
}
