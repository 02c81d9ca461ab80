// Blocks that a program may pass to xfree or deallocate_array. Lack of memory or an overflow throws std::bad_alloc.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace nodal::nodelib {

enum class Fill { none, zeros };

// count * size, or std::bad_alloc.
size_t checked_product(size_t count, size_t size);

void *allocate_block(size_t bytes, Fill fill = Fill::none);
// Keeps the contents, and fills only what is added. A null block allocates. A failure leaves the block intact.
void *resize_block(void *block, size_t bytes, Fill fill = Fill::none);
void release_block(void *block) noexcept;
size_t block_size(const void *block) noexcept;
size_t bytes_in_blocks() noexcept;

// One block indexed as a[i][j]...: a level of pointers for each extent but the last, then row-major elements.
void *allocate_nested(std::span<const size_t> extents, size_t element_size, Fill fill);

struct ReleaseBlock {
  void operator()(void *block) const noexcept { release_block(block); }
};

// Owns a block until release() hands it to the program.
template <class Element> using Block = std::unique_ptr<Element[], ReleaseBlock>;

// Filled with zeros.
template <class Element = double> Block<Element> allocate_vector(size_t count) {
  return Block<Element>(static_cast<Element *>(allocate_block(checked_product(count, sizeof(Element)), Fill::zeros)));
}

// Filled with zeros. If there are rows, the elements start at block[0].
inline Block<double *> allocate_matrix(size_t rows, size_t columns) {
  const size_t extents[] = {rows, columns};
  return Block<double *>(static_cast<double **>(allocate_nested(extents, sizeof(double), Fill::zeros)));
}

} // namespace nodal::nodelib
