// A model: everything that is saved, and the one net that it predicts with.
#pragma once

#include "lib/base/spare.h"
#include "lib/model/network.h"
#include "lib/net/sweep.h"

#include <cstdint>
#include <optional>

namespace nodal {

inline constexpr size_t max_members = 256;

// The nets see (value - centre) / spread, or 0 where the spread is 0.
struct Scale {
  double centre = 0, spread = 1;

  double factor() const { return spread > 0 ? 1 / spread : 0; }
  double apply(double value) const { return (value - centre) * factor(); }
};

// One of the nets that a model averages, in scaled units.
struct Member {
  std::vector<double> weights{};
  std::vector<char> pruned{}; // for each weight

  // Empty, or R, square in the trained weights and 0 above its diagonal. An output with gradient g by those weights is
  // uncertain by |R g|² times the variance of the noise.
  std::vector<double> posterior{};

  double chosen_decay = 0; // times twice the number of rows, which carries over to other data; 0 if none was chosen
};

struct ModelState {
  Topology topology{}; // of each member; its links view no weights

  // Made by perceptron(): a chain of trained linear links between whole layers, with linear inputs and outputs. Any
  // other net has one member, keeps its own units and its shape, and is fitted from its present weights.
  bool perceptron = false;
  bool softmax = false; // follows the average of the members
  size_t member_count = 1;
  std::uint64_t seed = 0;

  // These three are empty until there are weights.
  std::vector<Member> members{};
  std::vector<Scale> input_scales{}, target_scales{};
  std::vector<double> noise{}; // the variance of each scaled target about the prediction; empty if unknown

  size_t inputs() const { return topology.size({0}); }
  size_t outputs() const { return topology.size({static_cast<int>(topology.layers.size()) - 1}); }
  size_t weight_count() const;      // of all members, less those pruned
  size_t hidden_unit_count() const; // likewise
};

// With tanh inside, and no weights yet.
ModelState perceptron(std::span<const size_t> sizes);

// A model that computes what a net does. The links view its weights, which are copied.
ModelState adopt(Topology topology);

// Never changes, so any number of threads may use one. To change a model is to make another.
class Model {
public:
  explicit Model(ModelState state);

  const ModelState &state() const { return state_; }

  // In the caller's units, with the members side by side, and without a perceptron's dead units or the softmax.
  const Network &network() const {
    if (!network_) fail(Fault::argument, "the model has not been fitted");
    return *network_;
  }

  // Each member by itself, in scaled units, if there is a noise level.
  const std::vector<Network> &member_networks() const { return member_networks_; }

  // Memory for predictions: fresh pages would cost a small one as much as its arithmetic.
  struct Workspace {
    Sweep sweep;
    Buffer column;
    Tile tile;
  };
  Spare<Workspace> workspace;

private:
  ModelState state_;
  std::optional<Network> network_;
  std::vector<Network> member_networks_;
};

} // namespace nodal
