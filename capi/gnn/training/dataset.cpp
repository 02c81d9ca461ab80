// The data set base, and the simple set, the view and the random order.
#include "capi/gnn/training/dataset.h"

#include "capi/gnn/nodes/utilities.h"
#include "lib/base/shared_state.h"

#include <array>
#include <numeric>
#include <vector>

namespace nodal::gnn {
namespace {

void init_dataset(gnn_dataset &set, size_t size, size_t n, size_t m, gnn_dataset_reset_type reset,
                  gnn_dataset_get_type get) {
  require(get, "a data set needs a get callback");
  count_arg("the number of patterns", size), size_arg("the input size", n), size_arg("the output size", m);
  set = {size, n, m, or_nothing(reset), get, set.destroy};
}

template <class Fetch> int lend(gsl_vector **x, gsl_vector **t, double *p, const Fetch &fetch) {
  return guarded("gnn_dataset_get", [&] {
    require(x && t && p, "x, t or p is NULL");
    Pattern lent = fetch();
    *x = lent.x, *t = lent.t, *p = lent.weight;
  });
}

struct SimpleSet : gnn_simple_set {
  using Base = gnn_dataset;
  static constexpr const char *name = "simple set";

  ~SimpleSet() {
    for (gnn_input *input : distinct_inputs()) destroy(input);
  }

  // Each input once, with null for one that another role repeats or wraps in noise.
  std::array<gnn_input *, 3> distinct_inputs() const {
    std::array roles{inputs, outputs, weights};
    for (size_t owner = 0; owner < roles.size(); owner++)
      for (gnn_input *input = roles[owner]; input; input = source_of(*input))
        for (size_t other = 0; other < roles.size(); other++)
          if (other != owner && roles[other] == input) roles[other] = nullptr;
    return roles;
  }

  // The weight comes first, since asking an input again ends the loan of its sample.
  Pattern get(size_t k) const {
    double weight = weights ? sample(*weights, weights->size == 1 ? 0 : k).data[0] : 1;
    const gsl_vector *x = &sample(*inputs, k), *t = outputs == inputs ? x : &sample(*outputs, k);
    return {const_cast<gsl_vector *>(x), const_cast<gsl_vector *>(t), weight};
  }

  void adopt(gnn_input *x, gnn_input *t, gnn_input *p) { inputs = x, outputs = t, weights = p; }
};

int reset_inputs(gnn_dataset *set) {
  return guarded("gnn_dataset_reset", [&] {
    for (gnn_input *input : as<SimpleSet>(set).distinct_inputs())
      if (input) reset(*input);
  });
}

// The caller then has it adopt them.
Owned<SimpleSet> simple_set_for(gnn_input *inputs, gnn_input *outputs, gnn_input *weights) {
  size_t size = required("the inputs", inputs).size;
  require_equal("the number of inputs", size, "that of targets", required("the outputs", outputs).size);
  if (weights) require(weights->n == 1, "the weights must be a single column");
  if (weights && weights->size != 1) require_equal("the number of inputs", size, "that of weights", weights->size);
  auto simple = create<SimpleSet>();
  init_dataset(simple->set, size, inputs->n, outputs->n, reset_inputs, get_from_inputs);
  return simple;
}

Owned<gnn_dataset> simple_set_from_files(const char *inputs_file, const char *outputs_file, const char *weights_file) {
  Owned<gnn_input> inputs = input_from_file(inputs_file), outputs = input_from_file(outputs_file);
  Owned<gnn_input> weights = weights_file ? input_from_file(weights_file) : nullptr;
  if (weights) require_equal("the number of inputs", inputs->size, "that of weights", weights->size);
  auto simple = simple_set_for(inputs.get(), outputs.get(), weights.get());
  simple->adopt(inputs.release(), outputs.release(), weights.release());
  return Owned<gnn_dataset>(&simple.release()->set);
}

struct DatasetView : gnn_dataset_view {
  using Base = gnn_dataset;
  static constexpr const char *name = "data set view";
};

int reset_view(gnn_dataset *set) {
  return guarded("gnn_dataset_reset", [&] { reset(*as<DatasetView>(set).data); });
}

gnn_dataset *new_view(gnn_dataset *data, size_t start, size_t stride, size_t size) {
  size_t total = required("the data set", data).size;
  count_arg("the stride", stride), count_arg("the size", size);
  if (start >= total || size - 1 > (total - 1 - start) / stride)
    fail(Fault::argument, "%zu patterns from number %zu, %zu apart, run past the %zu there are", size, start, stride,
         total);
  auto view = create<DatasetView>();
  init_dataset(view->set, size, data->n, data->m, reset_view, get_from_view);
  view->data = data;
  view->start = start;
  view->stride = stride;
  view->size = size;
  return &view.release()->set;
}

struct RandomOrder : gnn_random_order {
  using Base = gnn_dataset;
  static constexpr const char *name = "random order";

  std::vector<size_t> order;
  gsl_permutation order_view;

  ~RandomOrder() { destroy(data); }

  // gsl_ran_shuffle swaps byte by byte.
  void shuffle() {
    gsl_rng &generator = global_generator();
    const SharedStateLock lock;
    for (size_t left = perm->size; left > 1; left--)
      std::swap(perm->data[left - 1], perm->data[gsl_rng_uniform_int(&generator, left)]);
  }
};

int reset_order(gnn_dataset *set) {
  return guarded("gnn_dataset_reset", [&] {
    reset(*as<RandomOrder>(set).data);
    as<RandomOrder>(set).shuffle();
  });
}

// Takes the source only if it succeeds.
gnn_dataset *new_order(gnn_dataset &source) {
  require(source.size <= gsl_rng_max(&global_generator()), "there are too many patterns to shuffle");
  auto random = create<RandomOrder>();
  init_dataset(random->set, source.size, source.n, source.m, reset_order, get_from_order);
  random->order.resize(source.size);
  std::iota(random->order.begin(), random->order.end(), size_t{0});
  random->order_view = {source.size, random->order.data()};
  random->perm = &random->order_view;
  random->shuffle();
  random->data = &source;
  return &random.release()->set;
}

} // namespace

Pattern pattern(gnn_dataset &set, size_t k) {
  Pattern lent;
  pass_up(set.get(&set, index_arg("the pattern", k, set.size), &lent.x, &lent.t, &lent.weight));
  vector_arg("a pattern's input", lent.x, set.n), vector_arg("a pattern's target", lent.t, set.m);
  return lent;
}

int get_from_inputs(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p) {
  return lend(x, t, p, [&] { return as<SimpleSet>(set).get(k); });
}

int get_from_view(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p) {
  auto &view = as<DatasetView>(set);
  return lend(x, t, p, [&] { return pattern(*view.data, source_index(view, k)); });
}

int get_from_order(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p) {
  auto &random = as<RandomOrder>(set);
  return lend(x, t, p, [&] { return pattern(*random.data, source_index(random, k)); });
}

} // namespace nodal::gnn

using namespace nodal::gnn;

int gnn_dataset_init(gnn_dataset *set, size_t size, size_t n, size_t m, gnn_dataset_reset_type reset,
                     gnn_dataset_get_type get, gnn_dataset_destroy_type destroy) {
  return guarded(__func__, [&] {
    required("the data set", set) = {};
    init_dataset(*set, size, n, m, reset, get);
    set->destroy = or_nothing(destroy);
  });
}

void gnn_dataset_destroy(gnn_dataset *set) { destroy(set); }

int gnn_dataset_reset(gnn_dataset *set) {
  return guarded(__func__, [&] { reset(required("the data set", set)); });
}

int gnn_dataset_get(gnn_dataset *set, size_t k, gsl_vector **x, gsl_vector **t, double *p) {
  return lend(x, t, p, [&] { return pattern(required("the data set", set), k); });
}

size_t gnn_dataset_get_size(gnn_dataset *set) {
  return guarded(__func__, 0, [&] { return required("the data set", set).size; });
}

size_t gnn_dataset_input_get_size(gnn_dataset *set) {
  return guarded(__func__, 0, [&] { return required("the data set", set).n; });
}

size_t gnn_dataset_output_get_size(gnn_dataset *set) {
  return guarded(__func__, 0, [&] { return required("the data set", set).m; });
}

gnn_dataset *gnn_simple_set_new(gnn_input *inputs, gnn_input *outputs, gnn_input *weights) {
  return guarded(__func__, nullptr, [&] {
    auto simple = simple_set_for(inputs, outputs, weights);
    simple->adopt(inputs, outputs, weights);
    return &simple.release()->set;
  });
}

gnn_dataset *gnn_simple_set_from_files_new(const char *inputsFile, const char *outputsFile, const char *weightsFile) {
  return guarded(__func__, nullptr,
                 [&] { return simple_set_from_files(inputsFile, outputsFile, weightsFile).release(); });
}

gnn_input *gnn_simple_set_get_inputs(gnn_dataset *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<SimpleSet>(set).inputs; });
}

gnn_input *gnn_simple_set_get_outputs(gnn_dataset *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<SimpleSet>(set).outputs; });
}

gnn_input *gnn_simple_set_get_weights(gnn_dataset *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<SimpleSet>(set).weights; });
}

gnn_dataset *gnn_dataset_view_new(gnn_dataset *data, size_t start, size_t size) {
  return guarded(__func__, nullptr, [&] { return new_view(data, start, 1, size); });
}

gnn_dataset *gnn_dataset_view_with_stride_new(gnn_dataset *data, size_t start, size_t stride, size_t size) {
  return guarded(__func__, nullptr, [&] { return new_view(data, start, stride, size); });
}

gnn_dataset *gnn_dataset_view_get_dataset(gnn_dataset *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<DatasetView>(set).data; });
}

gnn_dataset *gnn_random_order_new(gnn_dataset *data) {
  return guarded(__func__, nullptr, [&] { return new_order(required("the data set", data)); });
}

gnn_dataset *gnn_random_order_from_inputs_new(gnn_input *inputs, gnn_input *outputs, gnn_input *weights) {
  return guarded(__func__, nullptr, [&] {
    auto simple = simple_set_for(inputs, outputs, weights);
    gnn_dataset *random = new_order(simple->set);
    simple.release()->adopt(inputs, outputs, weights);
    return random;
  });
}

gnn_dataset *gnn_random_order_from_file_new(const char *inputsFile, const char *outputsFile, const char *weightsFile) {
  return guarded(__func__, nullptr, [&] {
    Owned<gnn_dataset> simple = simple_set_from_files(inputsFile, outputsFile, weightsFile);
    gnn_dataset *random = new_order(*simple);
    std::ignore = simple.release();
    return random;
  });
}

gnn_dataset *gnn_random_order_get_dataset(gnn_dataset *set) {
  return guarded(__func__, nullptr, [&] { return kind_arg<RandomOrder>(set).data; });
}
