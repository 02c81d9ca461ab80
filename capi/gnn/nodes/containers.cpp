// The nodes that only arrange others: gnn_serial_* and gnn_parallel_*.
#include "capi/gnn/nodes/builtin.h"

#include <libgnn/gnn_serial.h>

namespace nodal::gnn {
namespace {

using Nodes = std::vector<gnn_node *>;

class Container : public Behaviour {
public:
  explicit Container(const Builtin &self) : node_(self.node) {}

  void dw(const gsl_vector &, const gsl_vector &, const gsl_vector &, gsl_vector &) final {
    for (gnn_node *child : children(node_)) add_dw(*child);
  }

protected:
  const gnn_node &node_;
};

class Serial final : public Container {
public:
  Serial(const Builtin &self, const Nodes &nodes) : Container(self) {
    for (size_t i = 1; i < nodes.size(); i++) joints_.push_back({new_vector(nodes[i]->n), new_vector(nodes[i]->n)});
  }

  void f(const gsl_vector &x, const gsl_vector &, gsl_vector &y) override {
    for (size_t i = 0; i <= joints_.size(); i++)
      evaluate_f(*node_.sub[i], i > 0 ? *joints_[i - 1].value : x, i < joints_.size() ? *joints_[i].value : y);
  }

  void dx(const gsl_vector &, const gsl_vector &, const gsl_vector &dy, gsl_vector &dx) override {
    for (size_t i = joints_.size() + 1; i-- > 0;)
      evaluate_dx(*node_.sub[i], i < joints_.size() ? *joints_[i].slope : dy, i > 0 ? *joints_[i - 1].slope : dx);
  }

private:
  struct Joint {
    OwnedVector value, slope;
  };
  std::vector<Joint> joints_; // joint i follows child i
};

// The children's shares of the input, or of the output.
struct Slices {
  std::vector<size_t> offsets, lengths;
  size_t total = 0;

  Slices(const Nodes &nodes, int gnn_node::*size) {
    for (const gnn_node *node : nodes) {
      offsets.push_back(total);
      lengths.push_back(node->*size);
      total += node->*size;
    }
  }

  gsl_vector of(const gsl_vector &whole, size_t i) const {
    return gsl_view(column(whole).row_block(offsets[i], lengths[i]));
  }
};

class Parallel final : public Container {
public:
  Parallel(Builtin &self, Slices in, Slices out) : Container(self), in_(std::move(in)), out_(std::move(out)) {
    self.parallel.in_off = in_.offsets.data();
    self.parallel.in_size = in_.lengths.data();
    self.parallel.out_off = out_.offsets.data();
    self.parallel.out_size = out_.lengths.data();
  }

  void f(const gsl_vector &x, const gsl_vector &, gsl_vector &y) override {
    for (int i = 0; i < node_.nsub; i++) {
      gsl_vector result = out_.of(y, i);
      evaluate_f(*node_.sub[i], in_.of(x, i), result);
    }
  }

  void dx(const gsl_vector &, const gsl_vector &, const gsl_vector &dy, gsl_vector &dx) override {
    for (int i = 0; i < node_.nsub; i++) {
      gsl_vector result = in_.of(dx, i);
      evaluate_dx(*node_.sub[i], out_.of(dy, i), result);
    }
  }

private:
  Slices in_, out_;
};

// The children are installed last, so that they stay the caller's after any failure.
gnn_node *new_serial(const Nodes &nodes) {
  for (size_t i = 1; i < nodes.size(); i++)
    if (nodes[i - 1]->m != nodes[i]->n)
      fail(Fault::argument, "child %zu has %d outputs, but the next has %d inputs", i - 1, nodes[i - 1]->m,
           nodes[i]->n);
  NewNode serial(Kind::serial, nodes.front()->n, nodes.back()->m, 0);
  install(serial.behave<Serial>(nodes)->node, nodes);
  return serial.release();
}

gnn_node *new_parallel(const Nodes &nodes) {
  Slices in(nodes, &gnn_node::n), out(nodes, &gnn_node::m);
  NewNode parallel(Kind::parallel, in.total, out.total, 0);
  install(parallel.behave<Parallel>(in, out)->node, nodes);
  return parallel.release();
}

int slice_entry(const char *function, const gnn_node *node, size_t *gnn_parallel::*table, int i) {
  return guarded(function, -1, [&] {
    const gnn_parallel &parallel = builtin_arg(node, Kind::parallel).parallel;
    return static_cast<int>((parallel.*table)[index_arg("the index", i, node->nsub)]);
  });
}

} // namespace
} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_node *gnn_serial_new(int size, ...) {
  va_list list;
  va_start(list, size);
  gnn_node *node = guarded(__func__, nullptr, [&] { return new_serial(listed_nodes(size, list)); });
  va_end(list);
  return node;
}

gnn_node *gnn_serial_new_with_node_vector(gnn_node_vector *v) {
  return guarded(__func__, nullptr, [&] { return new_serial(listed_nodes(v)); });
}

gnn_node *gnn_serial_get_node(gnn_node *node, int i) {
  return guarded(__func__, nullptr, [&] { return child_at(builtin_arg(node, Kind::serial).node, i); });
}

int gnn_serial_get_size(gnn_node *node) {
  return guarded(__func__, -1, [&] { return builtin_arg(node, Kind::serial).node.nsub; });
}

gnn_node *gnn_parallel_new(size_t size, ...) {
  va_list list;
  va_start(list, size);
  gnn_node *node = guarded(__func__, nullptr, [&] { return new_parallel(listed_nodes(size, list)); });
  va_end(list);
  return node;
}

gnn_node *gnn_parallel_new_with_node_vector(gnn_node_vector *v) {
  return guarded(__func__, nullptr, [&] { return new_parallel(listed_nodes(v)); });
}

int gnn_parallel_get_input_offset(gnn_node *node, int i) {
  return slice_entry(__func__, node, &gnn_parallel::in_off, i);
}

int gnn_parallel_get_input_length(gnn_node *node, int i) {
  return slice_entry(__func__, node, &gnn_parallel::in_size, i);
}

int gnn_parallel_get_output_offset(gnn_node *node, int i) {
  return slice_entry(__func__, node, &gnn_parallel::out_off, i);
}

int gnn_parallel_get_output_length(gnn_node *node, int i) {
  return slice_entry(__func__, node, &gnn_parallel::out_size, i);
}
