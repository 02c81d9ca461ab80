#include "lib/net/activations.h"

#include <array>
#include <utility>

namespace nodal {
namespace {

// The chain rule, for any way of multiplying by f′ and f″.
template <class Times>
void backward_tangents(const Backward<Tangents> &io, const Times &times_slope, const Times &times_bend) {
  const Matrix bent = io.scratch.take(io.x.rows, io.x.cols);
  multiply_elements(bent, 1, io.x.tangent(), io.dy.value(), Write::replace);
  times_bend(bent, bent);
  times_slope(io.dx.tangent(), io.dy.tangent());
  add(io.dx.tangent(), bent);
}

class Activation final : public Kernel {
public:
  constexpr explicit Activation(Function function) : Kernel({.activation = true}), function_(function) {}

  Direct direct(size_t rows) const override { return {&row_functions(function_, rows)}; }

  void forward(const Forward<Values> &io) const override { apply(function_, io.y, io.x); }

  void forward(const Forward<Tangents> &io) const override {
    times_slope(function_, io.y.tangent(), io.x.value(), io.y.value(), io.x.tangent());
  }

  void backward(const Backward<Values> &io) const override { times_slope(function_, io.dx, io.x, io.y, io.dy); }

  void backward(const Backward<Tangents> &io) const override {
    const auto with = [&](auto times) {
      return [&, times](const Matrix &out, const ConstMatrix &in) {
        times(function_, out, io.x.value(), io.y.value(), in);
      };
    };
    backward_tangents(io, with(&times_slope), with(&times_bend));
  }

private:
  Function function_;
};

template <size_t... functions> constexpr auto activations(std::index_sequence<functions...>) {
  return std::array{Activation(static_cast<Function>(functions))...};
}

void times_derivative(const ScalarActivation::Functions &f, int order, const Matrix &out, const ConstMatrix &x,
                      const ConstMatrix &y, const ConstMatrix &in) {
  if (order == 2 && !f.bend) return fill(out, 0);
  for (size_t i = 0; i < out.rows; i++)
    for (size_t p = 0; p < out.cols; p++) {
      const double slope = f.slope(x(i, p), y(i, p));
      out(i, p) = in(i, p) * (order == 1 ? slope : f.bend(x(i, p), y(i, p), slope));
    }
}

} // namespace

const Kernel &activation_kernel(Function function) {
  static constexpr auto kernels =
      activations(std::make_index_sequence<static_cast<size_t>(Function::reciprocal) + 1>());
  return kernels[static_cast<size_t>(function)];
}

void ScalarActivation::forward(const Forward<Values> &io) const {
  for (size_t i = 0; i < io.y.rows; i++)
    for (size_t p = 0; p < io.y.cols; p++) io.y(i, p) = functions_.value(io.x(i, p));
}

void ScalarActivation::forward(const Forward<Tangents> &io) const {
  times_derivative(functions_, 1, io.y.tangent(), io.x.value(), io.y.value(), io.x.tangent());
}

void ScalarActivation::backward(const Backward<Values> &io) const {
  times_derivative(functions_, 1, io.dx, io.x, io.y, io.dy);
}

void ScalarActivation::backward(const Backward<Tangents> &io) const {
  const auto with = [&](int order) {
    return [&, order](const Matrix &out, const ConstMatrix &in) {
      times_derivative(functions_, order, out, io.x.value(), io.y.value(), in);
    };
  };
  backward_tangents(io, with(1), with(2));
}

} // namespace nodal
