// The caller's rows as training sees them: checked, chosen and scaled.
#pragma once

#include "lib/data/row_source.h"
#include "lib/model/model.h"

namespace nodal {

// Throws, naming the row and column of the first value that is not finite.
void check_finite(const ConstMatrix &values, const char *name);

// Throws unless the rows suit the model. Returns the numbers of those that have some weight and some target, of which
// there is at least one. `kind` begins the arrays' names in messages.
std::vector<size_t> usable_rows(const ModelState &state, const Rows &rows, const char *kind);

// The weighted mean and standard deviation of each column over the chosen rows, passing over NaNs.
std::vector<Scale> measure_scales(const ConstMatrix &values, const ConstMatrix &weights,
                                  std::span<const size_t> chosen);

// Chosen rows, scaled, with their weights brought to a mean of 1. It owns nothing, and is cheap to copy.
class Samples final : public RowSource {
public:
  explicit Samples(const Rows &scaled = {}) : rows_(scaled) {}

  // Copies the rows to `room` if they are few enough, and otherwise scales each as it is fetched.
  Samples(const ModelState &state, const Rows &rows, std::span<const size_t> chosen, Buffer &room);

  size_t size() const override { return state_ ? chosen_.size() : rows_.size(); }
  size_t inputs() const override { return rows_.x.cols; }
  size_t targets() const override { return rows_.targets.cols; }
  bool concurrent() const override { return true; }
  Rows fetch(size_t first, size_t count, Buffer &room) const override;

  Rows gather(std::span<const size_t> numbers, Buffer &room) const;
  Samples block(size_t first, size_t count) const;

private:
  template <class Number> Rows copy_out(size_t count, const Number &number, Buffer &room) const;

  Rows rows_;
  const ModelState *state_ = nullptr; // null if rows_ are already chosen and scaled
  std::span<const size_t> chosen_;
  double heaviest_ = 1, mean_share_ = 1; // of the chosen rows' weights; the second relative to the first
};

} // namespace nodal
