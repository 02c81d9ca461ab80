// gnn_line: the mean cost along a direction in the parameters, and the searches along it.
#pragma once

#include "capi/gnn/training/grad.h"
#include "lib/train/line_search.h"

#include <libgnn/gnn_line_search.h>

namespace nodal::gnn {

// A gnn_line with its vectors. The origin is the node's parameters, and the direction is 0.
class OwnedLine : public gnn_line {
public:
  explicit OwnedLine(Grad &grad);

private:
  OwnedVector origin_, direction_, buffer_;
};

// The cost of some patterns along a line, as the core's searches see it. Each evaluation moves the node.
class BatchLine final : public Line {
public:
  BatchLine(gnn_line &line, Range range) : line_(line), grad_(grad_arg(line.grad)), range_(range) {}

  double value(double step) override;
  LinePoint value_and_slope(double step) override;
  void move_to(double step) const;

  // Narrows a bracket by a built-in search or a program's own.
  SearchResult narrow(gnn_line_search_type search, const Bracket &bracket, double tolerance);

private:
  gnn_line &line_;
  Grad &grad_;
  Range range_;
};

inline gnn_line &line_arg(gnn_line *line) { return required("the line", line); }

} // namespace nodal::gnn
