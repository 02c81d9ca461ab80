// A DATASET as the core sees it: a block of patterns at a time.
#pragma once

#include "lib/data/row_source.h"

#include <nodelib/dataset.h>

namespace nodal::nodelib {

// Built-in kinds are read directly, in place where they can be. If a program's methods or decoders lie beneath the
// set, patterns are asked for one by one, in order, and x is copied before y is asked for.
//
// Construction allocates nothing and notes only the size and widths. Every fetch looks at the caller's structs afresh,
// so a hook may change them in between. A pattern that cannot be had, or a null set, throws.
class DatasetRows final : public RowSource {
public:
  enum class Targets : bool { ignored, wanted }; // if ignored, there are none, and no y method is ever called

  explicit DatasetRows(const DATASET *set, Targets targets = Targets::wanted);

  size_t size() const override { return size_; }
  size_t inputs() const override { return inputs_; }
  size_t targets() const override { return targets_; }
  bool concurrent() const override { return !runs_program_code_; }
  bool runs_program_code() const { return runs_program_code_; }

  Rows fetch(size_t first, size_t count, Buffer &room) const override;

  // The listed patterns, in that order, copied to `room`.
  Rows gather(std::span<const unsigned> patterns, Buffer &room) const;
  Rows gather(std::span<const size_t> patterns, Buffer &room) const;

private:
  template <class Pattern> Rows complete(Rows rows, size_t count, const Pattern &pattern, Buffer &room) const;

  const DATASET *set_;
  size_t size_, inputs_, targets_;
  bool runs_program_code_;
};

} // namespace nodal::nodelib
