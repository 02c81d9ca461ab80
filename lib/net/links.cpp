#include "lib/net/links.h"

#include "lib/net/distance.h"

namespace nodal {
namespace {

// Hands out the arrays of a block of weights, or of its gradient, in order.
template <class Column> class Arrays {
public:
  explicit Arrays(const Column &block) : block_(block) {}
  Column next(size_t size) { return used_ += size, block_.row_block(used_ - size, size); }
  Column next(size_t rows, size_t cols) { return next(rows * cols).reshaped(rows, cols); }

private:
  const Column &block_;
  size_t used_ = 0;
};

void affine(const Matrix &y, const ConstMatrix &u, const ConstMatrix &x, const ConstMatrix &a, Write write) {
  multiply(y, u, x, write, a.data);
}

void affine(const Dual &y, const ConstDual &u, const ConstDual &x, const ConstDual &a, Write write) {
  multiply(y, u, x, write);
  add(y, a);
}

template <class Mode>
typename Mode::In times(double scale, const typename Mode::In &a, const typename Mode::In &b, Scratch &scratch) {
  const auto product = scratch.take<Mode>(a.rows, a.cols);
  multiply_elements(product, scale, a, b, Write::replace);
  return product;
}

template <class Mode> typename Mode::In reciprocal(const typename Mode::In &x, Scratch &scratch) {
  const auto inverse = scratch.take<Mode>(x.rows, x.cols);
  apply(Function::reciprocal, inverse, x);
  return inverse;
}

struct Linear {
  static constexpr Kernel::Direct direct{.affine = true};

  template <class Mode> static void forward(const Forward<Mode> &io) {
    Arrays w(io.w);
    const auto u = w.next(io.y.rows, io.x.rows);
    affine(io.y, u, io.x, w.next(io.y.rows), io.write);
  }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    const size_t m = io.dy.rows, n = io.x.rows;
    if (io.dx) multiply(io.dx, transposed(io.w.reshaped(m, n)), io.dy, io.write);
    if (!io.dw) return;
    Arrays dw(io.dw);
    add_outer(dw.next(m * n), io.dy, io.x);
    add(dw.next(m), io.dy);
  }
};

struct Diagonal {
  template <class Mode> static void forward(const Forward<Mode> &io) {
    Arrays w(io.w);
    const auto u = w.next(io.y.rows, io.x.rows), v = w.next(io.y.rows, io.x.rows);
    affine(io.y, u, io.x, w.next(io.y.rows), io.write);
    multiply(io.y, v, times<Mode>(1, io.x, io.x, io.scratch), Write::add);
  }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    const size_t m = io.dy.rows, n = io.x.rows;
    if (io.dx) {
      Arrays w(io.w);
      const auto by_squares = io.scratch.template take<Mode>(n, io.x.cols);
      multiply(io.dx, transposed(w.next(m, n)), io.dy, io.write);
      multiply(by_squares, transposed(w.next(m, n)), io.dy, Write::replace);
      multiply_elements(io.dx, 2, io.x, by_squares, Write::add);
    }
    if (!io.dw) return;
    Arrays dw(io.dw);
    add_outer(dw.next(m * n), io.dy, io.x);
    add_outer(dw.next(m * n), io.dy, times<Mode>(1, io.x, io.x, io.scratch));
    add(dw.next(m), io.dy);
  }
};

// A linear link on x, plus one on all the products of two inputs.
struct Quadratic {
  template <class Mode> static typename Mode::In pairs(const typename Mode::In &x, Scratch &scratch) {
    const auto products = scratch.take<Mode>(x.rows * x.rows, x.cols);
    fill(products, 0);
    add_outer(products, x, x);
    return products;
  }

  template <class Mode> static void forward(const Forward<Mode> &io) {
    const size_t m = io.y.rows, n = io.x.rows;
    Arrays w(io.w);
    const auto by_pairs = w.next(m, n * n);
    Linear::forward<Mode>({io.x, {}, w.next(m * n + m), io.y, io.write, io.scratch});
    multiply(io.y, by_pairs, pairs<Mode>(io.x, io.scratch), Write::add);
  }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    const size_t m = io.dy.rows, n = io.x.rows;
    Arrays w(io.w);
    Arrays dw(io.dw);
    const auto by_pairs = w.next(m, n * n);
    const auto pairs_gradient = dw.next(m * n * n);
    Linear::backward<Mode>(
        {io.x, {}, w.next(m * n + m), io.y, io.dy, io.dx, {}, dw.next(m * n + m), io.write, io.scratch});
    if (io.dw) add_outer(pairs_gradient, io.dy, pairs<Mode>(io.x, io.scratch));
    if (!io.dx) return;
    const auto pair_slopes = io.scratch.template take<Mode>(n * n, io.x.cols);
    multiply(pair_slopes, transposed(by_pairs), io.dy, Write::replace);
    for (size_t j = 0; j < n; j++) {
      const auto with_j = pair_slopes.row_block(j * n, n);
      multiply_elements(io.dx.row_block(j, 1), 1, with_j, io.x, Write::add);
      multiply_elements(io.dx, 1, with_j, io.x.row_block(j, 1), Write::add);
    }
  }
};

struct Euclidean {
  template <class Mode> struct Terms {
    typename Mode::In centres, inverse_width, factor;

    Terms(const typename Mode::In &w, size_t m, size_t n, Scratch &scratch)
        : centres(w.reshaped(m, n)), inverse_width(reciprocal<Mode>(w.row_block(m * n, m), scratch)),
          factor(times<Mode>(0.5, inverse_width, inverse_width, scratch)) {}

    typename Mode::In squared_distances(const typename Mode::In &x, Scratch &scratch) const {
      const auto d = scratch.take<Mode>(centres.rows, x.cols);
      distances(d, centres, x, scratch);
      return d;
    }
  };

  template <class Mode> static void forward(const Forward<Mode> &io) {
    const Terms<Mode> terms(io.w, io.y.rows, io.x.rows, io.scratch);
    multiply_elements(io.y, 1, terms.squared_distances(io.x, io.scratch), terms.factor, io.write);
  }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    const size_t m = io.dy.rows, n = io.x.rows;
    const Terms<Mode> terms(io.w, m, n, io.scratch);
    const auto dd = times<Mode>(1, io.dy, terms.factor, io.scratch);
    distances_backward(io, dd);
    if (!io.dw) return;
    // From the link's own share of y, which other links may have added to.
    const auto share = io.scratch.template take<Mode>(m, io.dw.cols);
    multiply_elements(share, 1, dd, terms.squared_distances(io.x, io.scratch), Write::replace);
    multiply_elements(io.dw.row_block(m * n, m), -2, share, terms.inverse_width, Write::add);
  }
};

struct Scalar {
  template <class Mode> static void forward(const Forward<Mode> &io) {
    multiply_elements(io.y, 1, io.x, io.w, io.write);
  }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    if (io.dx) multiply_elements(io.dx, 1, io.dy, io.w, io.write);
    if (io.dw) multiply_elements(io.dw, 1, io.dy, io.x, Write::add);
  }
};

struct Copy {
  template <class Mode> static void forward(const Forward<Mode> &io) { scale_elements(io.y, 1, io.x, io.write); }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    if (io.dx) scale_elements(io.dx, 1, io.dy, io.write);
  }
};

struct Detached : Copy {
  template <class Mode> static void backward(const Backward<Mode> &io) {
    if (io.dx && io.write == Write::replace) fill(io.dx, 0);
  }
};

struct Complement {
  template <class Mode> static void forward(const Forward<Mode> &io) {
    scale_elements(io.y, -1, io.x, io.write);
    add(io.y, 1.0);
  }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    if (io.dx) scale_elements(io.dx, -1, io.dy, io.write);
  }
};

struct Normalised {
  template <class Mode>
  static typename Mode::In over_sum(const typename Mode::In &values, const typename Mode::In &x, Scratch &scratch) {
    const auto sum = scratch.take<Mode>(1, x.cols), quotient = scratch.take<Mode>(values.rows, values.cols);
    copy(sum, x);
    divide_elements(quotient, values, sum); // a reciprocal would overflow far from every centre of a radial net
    return quotient;
  }

  template <class Mode> static void forward(const Forward<Mode> &io) {
    scale_elements(io.y, 1, over_sum<Mode>(io.x, io.x, io.scratch), io.write);
  }

  // dx = (dy - dy·y) / sum(x).
  template <class Mode> static void backward(const Backward<Mode> &io) {
    if (!io.dx) return;
    const auto mean = io.scratch.template take<Mode>(1, io.x.cols);
    const auto excess = io.scratch.template take<Mode>(io.x.rows, io.x.cols);
    multiply_elements(mean, 1, io.dy, over_sum<Mode>(io.x, io.x, io.scratch), Write::replace);
    copy(excess, io.dy);
    add(excess, mean, -1);
    scale_elements(io.dx, 1, over_sum<Mode>(excess, io.x, io.scratch), io.write);
  }
};

struct Product {
  template <class Mode> static void forward(const Forward<Mode> &io) {
    multiply_elements(io.y, 1, io.x, io.x2, io.write);
  }

  template <class Mode> static void backward(const Backward<Mode> &io) {
    if (io.dx) multiply_elements(io.dx, 1, io.dy, io.x2, io.write);
    if (io.dx2) multiply_elements(io.dx2, 1, io.dy, io.x, Write::add);
  }
};

template <class Formula> constexpr KernelOf<Formula> kernel{};

} // namespace

const Kernel &link_kernel(LinkType type) {
  // In the order of enum LinkType.
  static constexpr const Kernel *kernels[] = {
      &kernel<Linear>, &kernel<Diagonal>, &kernel<Quadratic>,  &kernel<Euclidean>,  &kernel<Scalar>,
      &kernel<Copy>,   &kernel<Detached>, &kernel<Complement>, &kernel<Normalised>, &kernel<Product>};
  static_assert(std::size(kernels) == static_cast<size_t>(LinkType::product) + 1);
  return *kernels[static_cast<size_t>(type)];
}

size_t weight_count(LinkType type, size_t inputs, size_t outputs) {
  switch (type) {
  case LinkType::linear:
  case LinkType::euclidean: return outputs * (inputs + 1);
  case LinkType::diagonal: return outputs * (2 * inputs + 1);
  case LinkType::quadratic: return outputs * (inputs * inputs + inputs + 1);
  case LinkType::scalar: return outputs;
  default: return 0;
  }
}

} // namespace nodal
