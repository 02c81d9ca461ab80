// The four passes of a graph over one tile.
#pragma once

#include "lib/net/graph.h"

namespace nodal {

// Where something that has a value for each weight lies, block by block. A block with no place is left out.
class WeightMap {
public:
  WeightMap() = default;
  explicit WeightMap(std::vector<double *> places) : places_(std::move(places)) {}

  // Lays the trained blocks along the rows of `flat`: one column, or one for each pattern.
  const WeightMap &assign(const Graph &graph, const Matrix &flat);
  const WeightMap &assign_only(size_t block, double *place);

  Matrix operator()(const Graph &graph, size_t block) const {
    if (block >= places_.size()) return {};
    return {places_[block], graph.blocks()[block].weights.size(), cols_, stride_};
  }

private:
  std::vector<double *> places_;
  size_t cols_ = 1, stride_ = 1;
};

// Each matrix has the graph's rows and a column for each pattern; one that no pass will use may be absent.
struct Tile {
  Matrix value{}, slope{}; // a slope is the error's derivative by the value
  Matrix value_tangent{}, slope_tangent{};
  Matrix past{};             // for a recurrent graph: the values that the latest forward pass began with
  bool fixed_inputs = false; // the inputs' tangents are 0, which spares the first links half their products
  Scratch scratch{};
  Buffer aside{};

  size_t width() const { return value.cols; }
};

inline Matrix rows_of(const Matrix &matrix, RowRange range) { return matrix.row_block(range.first, range.count); }

// Needs the values of the inputs.
void forward(const Graph &graph, Tile &tile);

// The same for one pattern in a plain array of the graph's rows, if graph.direct().
void forward_directly(const Graph &graph, double *values);

// Needs the slopes of the outputs. Adds to the gradient. Delayed values are constants.
void backward(const Graph &graph, Tile &tile, Reach reach, const WeightMap &gradient);

// The derivatives of those two passes along a direction in the weights and inputs. Each follows its own pass,
// needs the tangents of what that pass needed, and writes only tangents.
void forward_tangents(const Graph &graph, Tile &tile, const WeightMap &direction);
void backward_tangents(const Graph &graph, Tile &tile, Reach reach, const WeightMap &direction,
                       const WeightMap &gradient_tangent);

} // namespace nodal
