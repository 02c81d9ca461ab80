#include "capi/nodelib/nn/builtin_activations.h"

#include <algorithm>

namespace nodal::nodelib {
namespace {

double derivative(RowFunctions::Times *times, double x, double y) {
  double result = 1;
  times(&result, &x, &y, &result, 1);
  return result;
}

template <Function f> double value(double x) { return row_functions(f, 1).values(&x, &x, 1), x; }
template <Function f> double slope(double x, double y) { return derivative(row_functions(f, 1).times_slope, x, y); }
template <Function f> double bend(double x, double y, double) {
  return derivative(row_functions(f, 1).times_bend, x, y);
}

template <Function f> constexpr BuiltinActivation named(const char *name) {
  return {name, f, {value<f>, slope<f>, bend<f>}};
}

constexpr BuiltinActivation activations[] = {
    named<Function::identity>("none"),
    named<Function::identity>("lin"),
    named<Function::identity>("linear"),
    named<Function::tanh>("tanh"),
    named<Function::clipped_logistic>("logistic"),
    named<Function::clipped_logistic>("sigmoid"),
    named<Function::gauss>("gauss"),
    named<Function::gauss>("gaussian"),
    named<Function::exp>("exp"),
    named<Function::exp_minus>("exp(-x)"),
    named<Function::sin>("sin"),
    named<Function::sin>("sine"),
    named<Function::cos>("cos"),
    named<Function::cos>("cosine"),
    named<Function::relu>("nodal_relu"),
};

} // namespace

std::span<const BuiltinActivation> builtin_activations() { return activations; }

const BuiltinActivation *find_builtin_activation(double (*value)(double)) {
  const auto *const found =
      std::ranges::find(activations, value, [](const auto &entry) { return entry.pointers.value; });
  return found == std::end(activations) ? nullptr : found;
}

} // namespace nodal::nodelib
