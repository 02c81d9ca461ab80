// The input base, and the memory, constant and noise inputs.
#include "capi/gnn/training/input.h"

#include "capi/gnn/nodes/utilities.h"
#include "lib/linalg/elementwise.h"

#include <gsl/gsl_randist.h>
#include <libgnn/gnn_constant_input.h>
#include <libgnn/gnn_gaussian_noise_input.h>
#include <libgnn/gnn_memory_input.h>

#include <atomic>
#include <ctime>

namespace nodal::gnn {
namespace {

void init_input(gnn_input &input, size_t size, size_t n, gnn_input_reset_type reset, gnn_input_get_type get) {
  require(get, "an input needs a get callback");
  count_arg("the number of samples", size), size_arg("the length of a sample", n);
  input = {size, n, or_nothing(reset), get, input.destroy};
}

// The caller then hands it the matrix.
Owned<MemoryInput> memory_input_for(const gsl_matrix &matrix) {
  auto input = create<MemoryInput>();
  init_input(*input, matrix.size1, matrix.size2, nullptr, get_from_memory);
  return input;
}

gnn_input *new_memory_input(OwnedMatrix matrix) {
  auto input = memory_input_for(*matrix);
  input->matrix = std::move(matrix);
  return input.release();
}

struct NoiseInput : gnn_input {
  using Base = gnn_input;
  static constexpr const char *name = "gaussian noise input";

  Owned<gnn_input> source;
  double sigma;
  gsl_rng generator;
  Allocated<char> generator_state; // gsl_rng_alloc would report a lack of memory by itself
  OwnedVector lent;
};

const gsl_vector *get_with_noise(gnn_input *input, size_t k) {
  return guarded("gnn_input_get", nullptr, [&] {
    auto &noise = as<NoiseInput>(input);
    copy_to_row(elements(*noise.lent), sample(*noise.source, k));
    for (double &value : elements(*noise.lent)) value += gsl_ran_gaussian_ziggurat(&noise.generator, noise.sigma);
    return noise.lent.get();
  });
}

int reset_noise(gnn_input *input) {
  return guarded("gnn_input_reset", [&] { reset(*as<NoiseInput>(input).source); });
}

// The count sets apart objects that are made within one tick of the clock.
unsigned long fresh_seed() {
  static std::atomic<unsigned long> count;
  timespec now{};
  std::timespec_get(&now, TIME_UTC);
  return now.tv_sec * 1000000000UL + now.tv_nsec + 0x9E3779B9UL * count++;
}

} // namespace

const gsl_vector &sample(gnn_input &input, size_t k) {
  const gsl_vector *v = input.get(&input, index_arg("the sample", k, input.size));
  if (!v) fail_with(GSL_EFAILED, "an input did not give sample %zu", k);
  return vector_arg("an input's sample", v, input.n);
}

const gsl_vector *get_from_memory(gnn_input *input, size_t k) {
  return guarded("gnn_input_get", nullptr, [&] {
    auto &memory = as<MemoryInput>(input);
    memory.lent = row_vector(view(*memory.matrix), index_arg("the sample", k, memory.matrix->size1));
    return &memory.lent;
  });
}

gnn_input *source_of(gnn_input &input) {
  return is_kind<NoiseInput>(input) ? as<NoiseInput>(&input).source.get() : nullptr;
}

bool runs_foreign_code(gnn_input &input) {
  gnn_input *source = source_of(input);
  return source ? runs_foreign_code(*source) : !samples_in_memory(input);
}

Owned<gnn_input> input_from_file(const char *filename) {
  return Owned<gnn_input>(new_memory_input(load_matrix(filename)));
}

} // namespace nodal::gnn

using namespace nodal::gnn;

int gnn_input_init(gnn_input *set, size_t size, size_t n, gnn_input_reset_type reset, gnn_input_get_type get,
                   gnn_input_destroy_type destroy) {
  return guarded(__func__, [&] {
    required("the input", set) = {};
    init_input(*set, size, n, reset, get);
    set->destroy = or_nothing(destroy);
  });
}

void gnn_input_destroy(gnn_input *set) { destroy(set); }

int gnn_input_reset(gnn_input *set) {
  return guarded(__func__, [&] { reset(required("the input", set)); });
}

const gsl_vector *gnn_input_get(gnn_input *set, size_t k) {
  return guarded(__func__, nullptr, [&] { return &sample(required("the input", set), k); });
}

size_t gnn_input_get_size(gnn_input *set) {
  return guarded(__func__, 0, [&] { return required("the input", set).size; });
}

size_t gnn_input_sample_get_size(gnn_input *set) {
  return guarded(__func__, 0, [&] { return required("the input", set).n; });
}

gnn_input *gnn_memory_input_new_from_matrix(gsl_matrix *m) {
  return guarded(__func__, nullptr, [&]() -> gnn_input * {
    auto input = memory_input_for(required("the matrix", m));
    input->matrix.reset(m);
    return input.release();
  });
}

gnn_input *gnn_memory_input_new_from_file(const char *filename) {
  return guarded(__func__, nullptr, [&] { return input_from_file(filename).release(); });
}

gnn_input *gnn_constant_input_new_from_vector(const gsl_vector *v) {
  return guarded(__func__, nullptr, [&] {
    OwnedMatrix row = new_matrix(1, required("the vector", v).size);
    copy_to_row(view(*row).row(0), *v);
    return new_memory_input(std::move(row));
  });
}

gnn_input *gnn_constant_input_new(size_t n, double value) {
  return guarded(__func__, nullptr, [&] {
    OwnedMatrix row = new_matrix(1, size_arg("the length", n));
    nodal::fill(view(*row), finite_arg("the value", value));
    return new_memory_input(std::move(row));
  });
}

gnn_input *gnn_gaussian_noise_new(gnn_input *input, double sigma) {
  return guarded(__func__, nullptr, [&]() -> gnn_input * {
    required("the input", input);
    auto noise = create<NoiseInput>();
    init_input(*noise, input->size, input->n, reset_noise, get_with_noise);
    noise->sigma = non_negative_arg("sigma", sigma);
    noise->lent = new_vector(input->n);
    noise->generator_state.reset(allocate<char>(GNN_GAUSSIAN_NOISE_INPUT_RNG->size));
    noise->generator = {GNN_GAUSSIAN_NOISE_INPUT_RNG, noise->generator_state.get()};
    gsl_rng_set(&noise->generator, fresh_seed());
    noise->source.reset(input);
    return noise.release();
  });
}

int gnn_gaussian_noise_set_sigma(gnn_input *input, double sigma) {
  return guarded(__func__, [&] { kind_arg<NoiseInput>(input).sigma = non_negative_arg("sigma", sigma); });
}

double gnn_gaussian_noise_get_sigma(gnn_input *input) {
  return guarded(__func__, 0.0, [&] { return kind_arg<NoiseInput>(input).sigma; });
}
