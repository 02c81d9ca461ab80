// Allocates vectors and matrices in the three pieces that GSL frees.
#include "capi/gnn/vectors.h"

#include <cstdint>

namespace nodal::gnn {
namespace {

template <class Container> std::unique_ptr<Container, GslFree> with_block(Container shape, size_t size) {
  using Block = std::remove_pointer_t<decltype(shape.block)>;
  using Element = std::remove_pointer_t<decltype(shape.data)>;
  Allocated<Element> data(allocate<Element>(size));
  Allocated<Block> block(allocate<Block>());
  std::unique_ptr<Container, GslFree> container(allocate<Container>());
  shape.data = data.release();
  shape.block = block.release();
  shape.owner = 1;
  *shape.block = {size, shape.data};
  *container = shape;
  return container;
}

} // namespace

OwnedVector new_vector(size_t size) { return with_block(gsl_vector{size, 1, nullptr, nullptr, 0}, size); }

OwnedFlags new_flags(size_t size) { return with_block(gsl_vector_int{size, 1, nullptr, nullptr, 0}, size); }

OwnedMatrix new_matrix(size_t rows, size_t cols) {
  if (cols && rows > SIZE_MAX / cols) throw std::bad_alloc();
  return with_block(gsl_matrix{rows, cols, cols, nullptr, nullptr, 0}, rows * cols);
}

} // namespace nodal::gnn
