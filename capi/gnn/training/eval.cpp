// gnn_eval: a node's outputs for the samples of an input.
#include "capi/gnn/nodes/translate.h"
#include "capi/gnn/training/input.h"
#include "capi/gnn/training/output.h"
#include "lib/net/evaluate.h"

#include <libgnn/gnn_evaluation.h>

#include <algorithm>

namespace nodal::gnn {
namespace {

class Evaluator : public gnn_eval {
public:
  Evaluator(gnn_node &node, gnn_input &input, gnn_output &output)
      : gnn_eval{&node,      &input, &output, size_t(node.n), size_t(node.m), parameter_count(*node.pb),
                 input.size, nullptr} {
    check_sizes();
    y_ = new_vector(m);
    y = y_.get();
  }

  void run(Range range) {
    check_sizes();
    // A program's own input or output may feed results back, as in an iterated forecast, so the two take turns.
    const Graph *graph = runs_foreign_code(*output) || runs_foreign_code(*input) ? nullptr : translation_.graph(*node);
    bool staged = !graph || !samples_in_memory(*input) || !samples_in_memory(*output);
    size_t block = staged ? std::max<size_t>(staged_values / (n + m), 64) : range.count;
    if (!graph && runs_foreign_code(*output)) block = 1;
    for (size_t done = 0; done < range.count; done += block)
      run_block(graph, range.first + done, std::min(block, range.count - done));
  }

private:
  static constexpr size_t staged_values = size_t{1} << 17;

  void check_sizes() const {
    require_equal("the node's input size", node->n, "the length of a sample", input->n);
    require(size_t(node->n) == n && size_t(node->m) == m && input->size >= P, "the sizes have changed");
    if (output->mode != gnnOutputRandomAccess) return;
    require_equal("the node's output size", m, "that of the output", output->m);
    if (output->size < P) fail(Fault::argument, "the output has room for %zu of the %zu samples", output->size, P);
  }

  ConstMatrix samples(size_t first, size_t count) {
    if (ConstMatrix memory = samples_in_memory(*input)) return memory.row_block(first, count);
    Matrix x = staged_x_.matrix(count, n);
    for (size_t i = 0; i < count; i++) copy_to_row(x.row(i), sample(*input, first + i));
    return x;
  }

  void run_block(const Graph *graph, size_t first, size_t count) {
    Matrix memory = samples_in_memory(*output);
    Matrix results = memory ? memory.row_block(first, count) : staged_y_.matrix(count, m);
    if (graph) {
      predict(sweep_, {*graph, MemoryRows({samples(first, count)})}, results);
      std::copy_n(&results(count - 1, 0), m, y->data);
    } else
      for (size_t i = 0; i < count; i++) {
        evaluate_f(*node, sample(*input, first + i), *y);
        copy_to_row(results.row(i), *y);
      }
    if (!memory) put_rows(*output, first, results);
  }

  OwnedVector y_;
  Translation translation_;
  Sweep sweep_;
  Buffer staged_x_, staged_y_;
};

Evaluator &evaluator_arg(gnn_eval *eval) { return static_cast<Evaluator &>(required("the gnn_eval", eval)); }

} // namespace
} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_eval *gnn_eval_new(gnn_node *node, gnn_input *in, gnn_output *out) {
  return guarded(__func__, nullptr, [&]() -> gnn_eval * {
    return new Evaluator(node_arg(node), required("the input", in), required("the output", out));
  });
}

void gnn_eval_destroy(gnn_eval *eval) { delete static_cast<Evaluator *>(eval); }

int gnn_eval_pats(gnn_eval *eval, size_t s, size_t n) {
  return guarded(__func__, [&] { evaluator_arg(eval).run(range_arg(s, n, eval->P)); });
}

int gnn_eval_all(gnn_eval *eval) {
  return guarded(__func__, [&] { evaluator_arg(eval).run({0, eval->P}); });
}
