// The tree kernels give on a tile what they give pattern by pattern, which tests/gnn checks against plain loops.
#include "lib/net/fir.h"
#include "lib/net/slices.h"
#include "lib/net/transforms.h"
#include "tests/support/suite.h"

using namespace nodal;

namespace {

// Starts as noise, so that a result which is added to by mistake shows.
class Noise {
public:
  Noise(size_t rows, size_t cols, size_t padding) : values_(rows * (cols + padding) + 1) {
    fill_noise(values_.data(), values_.size(), 1);
    matrix = {values_.data(), rows, cols, cols + padding};
  }
  Matrix matrix;

private:
  std::vector<double> values_;
};

void assert_same(const ConstMatrix &actual, const ConstMatrix &expected) {
  for (size_t i = 0; i < actual.rows; i++)
    ck_assert_double_lt(relative_error(&actual(i, 0), &expected(i, 0), actual.cols), 1e-12);
}

struct Shape {
  size_t inputs, outputs, weights;
};

// Two kernels, because a filter remembers.
void compare(const Kernel &tiled, const Kernel &single, Shape shape, size_t padding) {
  const auto [n, m, l] = shape;
  Scratch scratch;
  const Noise w(l, 1, 0);
  for (size_t width : {5, 1, 2, 19}) {
    const Noise x(n, width, padding), dy(m, width, padding);
    const auto run = [&](const Kernel &kernel, size_t first, size_t count, Matrix y, Matrix dx,
                         std::initializer_list<Matrix> gradients) {
      const auto part = [&](const Matrix &whole) { return whole.col_block(first, count); };
      scratch.reset();
      kernel.forward(Forward<Values>{part(x.matrix), {}, w.matrix, part(y), Write::replace, scratch});
      for (const Matrix &dw : gradients)
        kernel.backward(Backward<Values>{part(x.matrix),
                                         {},
                                         w.matrix,
                                         part(y),
                                         part(dy.matrix),
                                         part(dx),
                                         {},
                                         l ? dw : Matrix(),
                                         Write::replace,
                                         scratch});
    };

    const Noise y(m, width, padding), dx(n, width, padding), sum(l, 1, 0), each(l, width, width > 1 ? padding : 0);
    fill(sum.matrix, 0), fill(each.matrix, 0);
    run(tiled, 0, width, y.matrix, dx.matrix, {sum.matrix, each.matrix});

    const Noise expected_y(m, width, 1), expected_dx(n, width, 1), expected_sum(l, 1, 0), one(l, 1, 0);
    fill(expected_sum.matrix, 0);
    for (size_t p = 0; p < width; p++) {
      fill(one.matrix, 0);
      run(single, p, 1, expected_y.matrix, expected_dx.matrix, {one.matrix, expected_sum.matrix});
      assert_same(each.matrix.col_block(p, 1), one.matrix);
    }
    assert_same(y.matrix, expected_y.matrix);
    assert_same(dx.matrix, expected_dx.matrix);
    assert_same(sum.matrix, expected_sum.matrix);
  }
}

START_TEST(a_tile_equals_its_patterns) {
  const size_t sizes[] = {1, 2, 5, 11}, n = sizes[_i % 4], m = sizes[_i / 4 % 4], padding = _i / 16 * 3;
  const auto check = [&](const Kernel &kernel, Shape shape) { compare(kernel, kernel, shape, padding); };
  seed_noise(_i);
  check(ScaledActivation(Function::logistic, 2, -3), {n, n, 0});
  check(softmax_kernel(), {n, n, 0});
  check(affine_kernel(), {n, n, 2 * n});
  check(gaussian_kernel(), {n, n, 2 * n});
  check(quadric_kernel(), {n, n * (n + 1) / 2, 0});
  check(prototype_kernel(), {n, m, n * m});
  check(divergence_kernel(), {n, m, 0});
  check(convergence_kernel(), {n, m, 0});
  check(committee_kernel(), {n, m, slice_count(n, m)});
  for (size_t delay : {0, 3}) compare(FirKernel(n, delay), FirKernel(n, delay), {n, m, (delay + 1) * n * m}, padding);
}
END_TEST

} // namespace

void add_tests(TCase *tests) { tcase_add_loop_test(tests, a_tile_equals_its_patterns, 0, 32); }
